//! The corners of grids and points; their everyday use is in the doctests.

use common::{Direction, Grid, Point, byte_grid, grid, padded_grid};

#[test]
fn a_point_finds_what_the_same_position_finds() {
    let mut grid = grid("abc\ndef", Some).unwrap();
    let as_point = Point::from_position;
    assert!(grid.points().eq(grid.iter().map(|(position, _)| as_point(position))));
    for position in (0..5).flat_map(|x| (0..4).map(move |y| (x, y))) {
        let point = as_point(position);
        assert_eq!(point.to_position(), Some(position));
        assert_eq!(grid.contains(point), position.0 < 3 && position.1 < 2);
        assert_eq!(grid.get(point), grid.get(position));
        for facing in Direction::ALL {
            let ahead = Some(point + facing).filter(|&ahead| grid.contains(ahead));
            assert_eq!(grid.step_towards(position, facing).map(as_point), ahead);
        }
        assert_eq!(grid.get_mut(point).copied(), grid.get(position).copied());
        assert_eq!(grid.wrap(point), as_point(grid.wrap(position)));
        assert!(grid.neighbours(point).eq(grid.neighbours(position).map(as_point)));
        assert!(grid.neighbours8(point).eq(grid.neighbours8(position).map(as_point)));
    }
    for outside in [Point::new(-1, 1), Point::new(1, i64::MIN)] {
        assert_eq!((grid.get(outside), outside.to_position()), (None, None));
    }
}

#[test]
#[should_panic(expected = "(-1, 1) is outside the grid of 2 by 2")]
fn a_negative_point_does_not_wrap_into_the_row_above() {
    Grid::filled(2, 2, 0)[Point::new(-1, 1)] = 1;
}

#[test]
fn positions_need_no_annotations() {
    let grid = grid("ab\ncd", Some).unwrap();
    let is_letter = |position| grid[position].is_alphabetic();
    let at = |x, y| grid.get((x, y));
    assert!(is_letter((1, 1)) && at(0, 1) == Some(&'c'));
    assert_eq!(grid.neighbours((0, 0)).map(|(x, y)| x.abs_diff(y)).sum::<usize>(), 2);
}

#[test]
fn directions_turn_and_step() {
    let steps = [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|(x, y)| Point::new(x, y));
    assert_eq!(Direction::ALL.map(Point::from), steps);
    for facing in Direction::ALL {
        let mut at = facing * 2;
        assert_eq!(facing.turn_right() * 2, Point::new(-at.y, at.x));
        assert_eq!((at.turn_right(), at.turn_right().turn_left()), (facing.turn_right() * 2, at));
        assert_eq!((facing.turn_left().turn_right(), facing.reverse() * 2), (facing, -at));
        at -= facing;
        at += facing.reverse();
        assert_eq!(at, Point::ORIGIN);
    }
}

#[test]
fn grids_draw_their_cells() {
    let bytes = byte_grid("'\\\n# ").unwrap();
    assert_eq!(bytes.to_string(), "'\\\n# ");
    assert_eq!(format!("{bytes:?}"), "Grid of 2 by 2:\n'\\\n# ");
    assert_eq!(format!("{:?}", bytes.map(|&byte| char::from(byte))), format!("{bytes:?}"));
    assert_eq!(bytes.map(|&byte| u32::from(byte)).to_string(), "39 92\n35 32");
    assert_eq!(bytes.map(|byte| byte - 32).to_string(), " 7 60\n 3  0");
    assert_eq!(format!("{:?}", Grid::filled(2, 1, None::<u8>)), "Grid of 2 by 1:\nNone None");
    assert_eq!(Grid::from_points([Point::ORIGIN; 0]).to_string(), "");
}

#[test]
fn cells_that_do_not_belong_are_errors() {
    let error = padded_grid("é#\n#", |c| (c != ' ').then_some(c)).unwrap_err();
    assert_eq!(error.to_string(), "line 2, column 2: ' ' is not a cell");
    let error = padded_grid(common::Cursor::lenient(" "), Some).unwrap_err();
    assert_eq!(error.to_string(), "line 1, column 1: expected a row of a grid");
    let error = byte_grid("ab\naé").unwrap_err();
    assert_eq!(error.to_string(), "line 2, column 2: 'é' is not a cell");
}

#[test]
fn grids_turn_and_flip() {
    let grid = grid("abc\ndef", Some).unwrap();
    assert_eq!(grid.rotated_right().to_string(), "da\neb\nfc");
    assert_eq!(grid.rotated_left().to_string(), "cf\nbe\nad");
    assert_eq!(grid.transposed().to_string(), "ad\nbe\ncf");
    assert_eq!(grid.flipped_horizontally().to_string(), "cba\nfed");
    assert_eq!(grid.flipped_vertically().to_string(), "def\nabc");
    assert_eq!(Grid::filled(0, 2, 'a').rotated_right(), Grid::filled(2, 0, 'a'));
}

#[test]
fn cells_are_changed_swapped_and_found_by_their_places() {
    let mut sums = Grid::filled(3, 2, 0);
    for ((x, y), cell) in sums.iter_mut() {
        *cell = x + y;
    }
    assert_eq!(sums, Grid::from_fn(3, 2, |(x, y)| x + y));
    sums.swap((1, 0), (2, 1));
    assert!(sums.find_all(1).eq([Point::new(0, 1), Point::new(2, 1)]));
}
