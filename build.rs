//! `weapons/` and `assets/` are compiled into the program, so a new file in either must rebuild it.

fn main() {
    println!("cargo::rerun-if-changed=weapons");
    println!("cargo::rerun-if-changed=assets");
}
