fn main() {
    // `include_dir!` notices neither a changed file nor a new one.
    for folder in ["templates", "src/preview/page"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
