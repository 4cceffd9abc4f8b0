//! Times what a user waits for, beside glslViewer where there is one. It prints Markdown.
//!
//! `cargo bench -- [--peer PATH] [launch] [window] [frame] [wide] [lessons] [builds] [formats] [draws]`

#[cfg(target_os = "linux")]
#[path = "../../tests"]
#[allow(dead_code, reason = "the tests use the rest")]
mod harness {
    pub mod common;
    pub mod xvfb;
}
#[cfg(target_os = "linux")]
use harness::{common, xvfb};
#[cfg(target_os = "linux")]
#[path = "."]
mod linux {
    pub mod builds;
    pub mod commands;
    pub mod draws;
    pub mod formats;
    pub mod frame;
    pub mod inputs;
    pub mod measure;
    pub mod window;
}

#[derive(clap::Parser)]
struct Arguments {
    /// A glslViewer binary to compare with
    #[arg(long)]
    peer: Option<std::path::PathBuf>,
    /// The tables to make [default: all]
    #[arg(value_parser = ["launch", "window", "frame", "wide", "lessons", "builds", "formats", "draws"])]
    tables: Vec<String>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> std::process::ExitCode {
    #[cfg(target_os = "linux")]
    if let Some(outcome) = linux::draws::as_child() {
        return outcome;
    }
    let Arguments { peer, tables, .. } = clap::Parser::parse();
    let is_wanted = |table: &str| tables.is_empty() || tables.iter().any(|wanted| wanted == table);
    let peer = peer.map(|path| path.canonicalize().expect("the peer should exist"));
    run(peer.as_deref(), is_wanted);
    std::process::ExitCode::SUCCESS
}

#[cfg(not(target_os = "linux"))]
fn run(_: Option<&std::path::Path>, _: impl Fn(&str) -> bool) {
    eprintln!("The benchmark needs Linux, for Xvfb.");
}

#[cfg(target_os = "linux")]
fn run(peer: Option<&std::path::Path>, is_wanted: impl Fn(&str) -> bool) {
    use linux::*;
    let bench = measure::Bench { sandbox: &common::Sandbox::new(), environment: &[], peer };
    inputs::shaders(bench.sandbox);
    type Table = fn(&measure::Bench);
    let tables: [(&str, Table); 8] = [
        ("launch", commands::launch),
        ("window", window::saves),
        ("wide", commands::wide),
        ("lessons", window::lessons),
        ("builds", builds::lesson),
        ("draws", draws::against_raw),
        // Last, since these grow this process, and a child's peak memory starts from its parent's.
        ("formats", commands::formats),
        ("frame", frame::against_bare),
    ];
    for (_, table) in tables.into_iter().filter(|(name, _)| is_wanted(name)) {
        table(&bench);
        println!();
    }
}
