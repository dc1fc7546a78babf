#![no_main]
actionscope_fuzz::target!();
