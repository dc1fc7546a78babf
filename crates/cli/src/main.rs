//! The `actionscope` command.

fn main() {}
