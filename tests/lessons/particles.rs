use glam::{Vec2, Vec3, vec2};

use crate::common::Sandbox;

#[test]
fn a_spark_is_where_its_throw_has_taken_it() {
    // The first spark leaves at time 0, at 0.8 along x and 7.2 upwards.
    for (gravity, time, age) in
        [(9.8, 0.3, 0.3), (9.8, 1.1, 1.1), (14.4, 0.5, 0.5), (14.4, 7.75, 0.75)]
    {
        let image = Sandbox::new().draw(&format!(
            "run particles --size 128x128 --samples 1 --background 0,0,0 --eye 0,1.5,4 \
             --look-at 0,1.5,0 --fov 45 --set count=1 --set spark_size=0.3 \
             --set gravity={gravity} --time {time}"
        ));
        let light = || image.pixels().map(|(at, color): (Vec2, Vec3)| (at, color.element_sum()));
        let center = light().map(|(at, amount)| at * amount).sum::<Vec2>()
            / light().map(|(_, amount)| amount).sum::<f32>();
        let height = 8.0 * 22.5_f32.to_radians().tan();
        let seen = (center - 0.5) * height + vec2(0.0, 1.5);
        let thrown = vec2(0.8 * age, 7.2 * age - gravity * age * age / 2.0);
        assert!(seen.distance(thrown) < 0.02, "{seen} should be {thrown}");

        let area = light().filter(|(_, amount)| *amount > 0.0).count() as f32;
        let diameter = 2.0 * (area / std::f32::consts::PI).sqrt() / 128.0 * height;
        assert!((diameter - 0.3).abs() < 0.03, "{diameter}");
    }
}
