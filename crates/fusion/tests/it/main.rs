mod check;
mod containers;
mod damage;
mod support;
mod views;
mod wording;
