//! A still whose earlier frames take too long.

use std::time::Duration;

use anyhow::Result;
use glam::UVec2;

use crate::tools::runner::{Config, Maker, Player, Settings, View, with_context};
use crate::tools::session::{Assets, FrameInput, Inputs, Loading};

#[test]
fn earlier_frames_are_cut_short_unless_the_time_is_given() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("a.frag");
    let color = "vec4(texture2D(backbuffer, vec2(0.5)).r + 1.0 / 255.0, time / 5.0, 0, 1)";
    let head = "uniform sampler2D backbuffer; uniform float time;";
    std::fs::write(&path, format!("{head}\nvoid main() {{ gl_FragColor = {color}; }}"))?;
    let mut inputs = Inputs::default();
    inputs.add(&path)?;
    with_context(None, |gl| {
        for (still_time, frames, said) in
            [(None, 3, "only 2 of its 30"), (Some(1.0), 31, "so 30 frames")]
        {
            let (maker, assets) = (Maker::Tool(View::load), Assets::default());
            let settings = Settings { still_time, ..Settings::default() };
            let config =
                Config { title: String::new(), maker, assets, inputs: inputs.clone(), settings };
            let mut player = Player::new(gl, config, Loading::default());
            player.schedule.patience = player.schedule.patience.and(Some(Duration::ZERO));
            player.load(UVec2::splat(4), &FrameInput::default())?;
            // The clock gets to 1 second either way.
            assert_eq!(player.picture()?.pixels[..2], [frames, 51]);
            assert!(format!("{:?}", player.session.new_findings()).contains(said));
        }
        Ok(())
    })
}
