use everett_debugger::{Moment, Reason};

use super::*;

/// The frame and the line that drew a pixel of the picture after some frames.
fn drawer(debugger: &mut Debugger, frame: u64, x: usize, y: usize) -> Option<(u64, u32)> {
    let stop = debugger.run(Command::FindDraw { frame, x, y });
    (stop.reason == Reason::Draw).then(|| (stop.moment.frame, line(debugger)))
}

#[test]
fn a_pixel_leads_to_the_topmost_solid_draw() {
    let mut debugger = debug(
        "
local function square(x)
  gfx.rect(x, 0, 10, 10, 0xFFFFFF, { z = 1 })
end
os.write()
gfx.clear(0x102030)
while true do
  square(0)
  gfx.rect(0, 0, 30, 10, 0xFF0000)
  gfx.triangle(100, 0, 120, 0, 100, 20, 0x00FF00)
  gfx.rect(0, 0, 200, 200, 0, { layer = 3, alpha = 0.3 })
  os.write()
end",
    );
    let found = [[5, 5], [15, 5], [101, 1], [119, 19], [300, 5]].map(|[x, y]| drawer(&mut debugger, 9, x, y));
    assert_eq!(found, [(8, 2), (8, 8), (8, 9), (8, 10), (1, 5)].map(Some));
    debugger.run(Command::GoTo(Moment::start_of(50)));
    assert_eq!((drawer(&mut debugger, 1, 0, 0), debugger.stop().moment), (None, Moment::start_of(50)));
}

#[test]
fn a_draw_that_waited_for_another_world_is_found_before_it() {
    let mut debugger = debug(
        "gfx.rect(0, 0, 9, 9, 1)\nos.run(function() for _ = 1, 9 do gfx.rect(0, 0, 9, 9, 2) os.write() end end)\nos.wait(99)",
    );
    assert_eq!((drawer(&mut debugger, 5, 1, 1), drawer(&mut debugger, 11, 1, 1)), (Some((4, 2)), Some((0, 1))));
}

#[test]
fn every_pixel_of_a_real_game_leads_to_a_line_that_draws() {
    let (cart, replay) = games::game("platformer");
    let mut debugger = Debugger::new(cart.clone().into(), Playback::new(&cart, replay).unwrap(), 300);
    let mut lines = std::collections::BTreeSet::new();
    for (x, y) in (4..448).step_by(55).flat_map(|x| (5..252).step_by(34).map(move |y| (x, y))) {
        let stop = debugger.run(Command::FindDraw { frame: 300, x, y });
        assert_eq!(stop.reason, Reason::Draw, "{x}, {y}");
        lines.insert(debugger.source_line(&debugger.stack(stop.process.unwrap(), 0..1)[0].place));
    }
    assert!(lines.len() > 2 && lines.iter().all(|line| line.contains("gfx")), "{lines:#?}");
    assert!(lines.iter().any(|line| line.contains("gfx.map")), "{lines:#?}");
}
