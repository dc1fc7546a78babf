mod bundle;
mod presses;
mod route;
mod session;
