puzzle::main!();
