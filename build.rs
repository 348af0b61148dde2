fn main() {
    // `include_dir!` notices a changed file, but not a new one.
    for folder in ["data", "src/preview/page", "starter", "templates"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
