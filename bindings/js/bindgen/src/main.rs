//! Writes `engine.js` and its WebAssembly into a folder: `coverset-bindgen MODULE FOLDER`.

use anyhow::Context;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = arguments.try_into().ok().context("expected a module and a folder")?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").typescript(true).remove_name_section(true);
    bindgen.omit_default_module_path(false).web(true)?.generate(folder)
}
