//! Gathers what is built into the command.

mod site;

fn main() -> std::io::Result<()> {
    site::embed()
}
