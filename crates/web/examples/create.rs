//! The native half of the comparison with wasm32: a recipe to a line in, a board to a line out.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for recipe in std::io::stdin().lines() {
        println!("{}", levelwright_web::conformance::create(&recipe?)?);
    }
    Ok(())
}
