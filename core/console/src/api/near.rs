//! `os.near`: the values of a key that are near a point.
//!
//! The first call for a key in a frame sorts its values into a grid. That is a blob in the frame's own heap of reads,
//! under the key's list, so it is saved, suspended and dropped with them. No cart can have written to that list as a
//! key, since it could not be reached until the heap was complete.

use bytemuck::{Pod, Zeroable};
use everett_lua::{Error, Number, Result, Step, Table, Value, Vm};

use super::arguments::{Fields, Source};
use super::keys::read_key;
use crate::devices::Devices;
use crate::shared::names::Names;
use crate::shared::prices;
use crate::shared::roots::Root;

/// The side of a cell, in pixels.
const CELL: f64 = 16.0;

/// Where a value was, and its position in the key's list.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Point {
    x: f64,
    y: f64,
    position: i64,
}

/// A square of cells that repeats without end, so that it needs no bounds.
///
/// A grid's bytes are its points, cell by cell, and then where each cell starts among them and where the last ends.
#[derive(Clone, Copy)]
struct Lattice {
    side: usize,
}

impl Lattice {
    /// With about a cell for each point.
    fn new(points: usize) -> Lattice {
        Lattice { side: points.isqrt().next_power_of_two() }
    }

    fn cell(self, column: i64, row: i64) -> usize {
        let wrap = |line: i64| line as usize & (self.side - 1);
        wrap(row) * self.side + wrap(column)
    }

    /// The columns or rows within `reach` of a coordinate, with none twice.
    fn lines(self, middle: f64, reach: f64) -> impl Iterator<Item = i64> {
        (line(middle - reach)..=line(middle + reach)).take(self.side)
    }
}

fn line(coordinate: f64) -> i64 {
    (coordinate / CELL).floor() as i64
}

pub(super) fn near(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let reads = Root::Reads.get(vm).as_table();
    search(devices, vm, reads)
}

/// A grid that a bot left behind would have the places of an earlier moment than the game's own first call sees.
pub(super) fn near_without_caching(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    search(devices, vm, None)
}

fn search(devices: &mut Devices, vm: &mut Vm, grids: Option<Table>) -> Result<Step> {
    let key = vm.any_argument(1)?;
    let (x, y, radius) = (vm.float_argument(2)?, vm.float_argument(3)?, vm.float_argument(4)?);
    let Some(values) = read_key(devices, vm, key)? else { return Ok(Step::One(vm.new_table(0, 0)?.into())) };
    let mut grid = grids.map_or(Value::NIL, |grids| vm.get(grids, values.into()));
    if grid.is_nil() {
        grid = sort(vm, &devices.names, values)?;
        grids.map_or(Ok(()), |grids| vm.set(grids, values.into(), grid))?;
    }
    let (positions, looks) = find(vm.bytes(grid), vm.len(values), x, y, radius).ok_or_else(Error::corrupt)?;
    vm.charge(prices::NEAR_LOOK * looks + prices::NEAR_FOUND * positions.len());
    let found: Vec<Value> = positions.into_iter().map(|position| vm.item(values, position)).collect();
    Ok(Step::One(vm.new_list(&found)?.into()))
}

fn point(vm: &mut Vm, names: &Names, values: Table, position: i64) -> Result<Point> {
    let misfit = |vm: &Vm| vm.argument_error(1, format_args!("value {position} is not a table with numbers x and y"));
    let fields = Fields::new(vm, names, vm.item(values, position).as_table().ok_or_else(|| misfit(vm))?, 1)?;
    let [x, y] = [names.x, names.y].map(|name| {
        let field = fields.get(vm, name);
        vm.number(field.value(vm)).map(Number::to_float)
    });
    x.zip(y).map(|(x, y)| Point { x, y, position }).ok_or_else(|| misfit(vm))
}

/// The grid of a list, by a counting sort.
fn sort(vm: &mut Vm, names: &Names, values: Table) -> Result<Value> {
    let count = vm.len(values);
    vm.check_size(count.saturating_mul(size_of::<Point>()))?;
    vm.charge(prices::NEAR_SORT * count);
    let points = (1..=count as i64).map(|position| point(vm, names, values, position)).collect::<Result<Vec<_>>>()?;
    let lattice = Lattice::new(count);
    let cell = |point: &Point| lattice.cell(line(point.x), line(point.y));

    // Each entry is first a count, then the end of its cell, and at last its start.
    let mut starts = vec![0u32; lattice.side.pow(2) + 1];
    points.iter().for_each(|point| starts[cell(point)] += 1);
    (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
    let mut sorted = vec![Point::zeroed(); count];
    for point in &points {
        let start = &mut starts[cell(point)];
        *start -= 1;
        sorted[*start as usize] = *point;
    }
    vm.blob(&[bytemuck::cast_slice(&sorted), bytemuck::cast_slice::<u32, u8>(&starts)].concat())
}

/// The positions of the points in a circle, in order, and how much was looked at. `None` if the grid is not one.
fn find(grid: &[u8], count: usize, x: f64, y: f64, radius: f64) -> Option<(Vec<i64>, usize)> {
    let (points, starts) = grid.split_at_checked(count.checked_mul(size_of::<Point>())?)?;
    let points: &[Point] = bytemuck::try_cast_slice(points).ok()?;
    let starts: &[u32] = bytemuck::try_cast_slice(starts).ok()?;
    let (lattice, mut positions, mut looks) = (Lattice::new(count), Vec::new(), 0);
    let is_near = |point: &&Point| {
        let (dx, dy) = (point.x - x, point.y - y);
        radius >= 0.0 && dx * dx + dy * dy <= radius * radius
    };
    for row in lattice.lines(y, radius) {
        for cell in lattice.lines(x, radius).map(|column| lattice.cell(column, row)) {
            let members = points.get(*starts.get(cell)? as usize..*starts.get(cell + 1)? as usize)?;
            positions.extend(members.iter().filter(is_near).map(|point| point.position));
            looks += 1 + members.len();
            if positions.len() > count {
                return None;
            }
        }
    }
    positions.sort_unstable();
    Some((positions, looks))
}
