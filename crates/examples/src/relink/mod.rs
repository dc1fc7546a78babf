use crate::ExampleFile;

pub fn files() -> Vec<ExampleFile> {
    Vec::new()
}
