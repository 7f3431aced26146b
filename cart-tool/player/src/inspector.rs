//! The inspector's page: what the cart uses, its processes, and the keys that they wrote.

use everett_console::Console;
use everett_console::inspect::{Key, Process};

use super::hud::{COLUMNS, GOLD, MIST, Page, ROWS, WHITE};

const HEADING_ROW: usize = 4;
/// The processes and keys on a page. The foot of the screen is left for messages.
pub const PAGE_ROWS: usize = ROWS - HEADING_ROW - 4;
const KEYS_COLUMN: usize = 41;
const PLACE_WIDTH: usize = 24;
const NAME_WIDTH: usize = 11;

/// The length of the longer list.
pub fn row_count(console: &Console) -> usize {
    console.inspect().process_count().max(console.inspect().key_count())
}

pub fn draw(page: &mut Page, console: &Console, first_row: usize) {
    page.shade();
    draw_use(page, console);
    let (inspector, count) = (console.inspect(), row_count(console));
    let first = first_row.min(count.saturating_sub(1)) / PAGE_ROWS * PAGE_ROWS;
    let rows = first..count.min(first + PAGE_ROWS);

    page.text(0, HEADING_ROW, GOLD, &format!("{:>5} {:PLACE_WIDTH$}{:>9}", "pid", "name, and its line", "steps"));
    for (row, Process { pid, name, place, steps, is_asleep }) in
        (HEADING_ROW + 1..).zip(inspector.processes(rows.clone()))
    {
        let place = place.map_or("(built in)".into(), |place| format!("{}:{}", place.file, place.line));
        // The name matters more than the start of the path.
        let name = name.map_or(String::new(), |name| name.chars().take(NAME_WIDTH).chain([' ']).collect());
        let room = PLACE_WIDTH - name.chars().count();
        let place = name.replace('\n', " ")
            + &String::from_iter(place.chars().skip(place.chars().count().saturating_sub(room)));
        let steps = steps.map_or("-".into(), |steps| steps.to_string());
        page.text(0, row, if is_asleep { MIST } else { WHITE }, &format!("{pid:>5} {place:PLACE_WIDTH$}{steps:>9}"));
    }

    page.text(KEYS_COLUMN, HEADING_ROW, GOLD, "keys written this frame");
    for (row, Key { name, count, values }) in (HEADING_ROW + 1..).zip(inspector.keys(rows.clone())) {
        let line = if count == 1 { format!("{name} {values}") } else { format!("{name} x{count} {values}") };
        page.text(
            KEYS_COLUMN,
            row,
            WHITE,
            &line.replace('\n', " ").chars().take(COLUMNS - KEYS_COLUMN).collect::<String>(),
        );
    }
    if count > PAGE_ROWS {
        let more = format!("rows {} to {} of {count}: Page Up, Page Down", rows.start + 1, rows.end);
        page.text(0, HEADING_ROW + PAGE_ROWS + 1, MIST, &more);
    }
}

fn draw_use(page: &mut Page, console: &Console) {
    let used = console.statistics();
    let figures = [
        ("frame", format!("{} ({} late ticks)", console.frame_count(), used.late_ticks)),
        ("steps", format!("{} ({}% of a tick)", used.steps, used.steps * 100 / used.steps_per_tick)),
        ("processes", format!("{} in world {}", used.processes, used.worlds)),
        ("Lua RAM", format!("{} of {} KiB live", used.lua_bytes >> 10, used.lua_capacity >> 10)),
        ("", format!("{} KiB with garbage", used.lua_used_bytes >> 10)),
        ("sprites", format!("{} of {}", used.sprites, used.sprite_capacity)),
    ];
    for (index, (name, figure)) in figures.iter().enumerate() {
        let (column, row) = (index / 3 * KEYS_COLUMN, index % 3);
        page.text(column, row, GOLD, name);
        page.text(column + 10, row, WHITE, figure);
    }
}
