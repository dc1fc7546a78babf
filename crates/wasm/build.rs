//! Has the linker keep its relocations, by which `cargo xtask assemble` cuts the module into parts.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|architecture| architecture == "wasm32") {
        println!("cargo::rustc-cdylib-link-arg=--emit-relocs");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
