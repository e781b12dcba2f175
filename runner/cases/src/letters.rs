//! Reads the letters that some puzzles draw. A glyph is known exactly, or not at all.

use crate::show::without_colours;
use std::collections::BTreeSet;

/// Some letters, and those letters drawn with a blank column after each.
struct Font {
    letters: &'static str,
    drawing: &'static str,
}

/// The site's two fonts, and that of the example of 2018/10.
const FONTS: [Font; 3] = [
    Font {
        letters: "ABCEFGHIJKLOPRSUYZ",
        drawing: "
 ##  ###   ##  #### ####  ##  #  # ###   ## #  # #     ##  ###  ###   ### #  # #   # ####
#  # #  # #  # #    #    #  # #  #  #     # # #  #    #  # #  # #  # #    #  # #   #    #
#  # ###  #    ###  ###  #    ####  #     # ##   #    #  # #  # #  # #    #  #  # #    #
#### #  # #    #    #    # ## #  #  #     # # #  #    #  # ###  ###   ##  #  #   #    #
#  # #  # #  # #    #    #  # #  #  #  #  # # #  #    #  # #    # #     # #  #   #   #
#  # ###   ##  #### #     ### #  # ###  ##  #  # ####  ##  #    #  # ###   ##    #   ####",
    },
    Font {
        letters: "ABCEFGHJKLNPRXZ",
        drawing: "
  ##   #####   ####  ###### ######  ####  #    #    ### #    # #      #    # #####  #####  #    # ######
 #  #  #    # #    # #      #      #    # #    #     #  #   #  #      ##   # #    # #    # #    #      #
#    # #    # #      #      #      #      #    #     #  #  #   #      ##   # #    # #    #  #  #       #
#    # #    # #      #      #      #      #    #     #  # #    #      # #  # #    # #    #  #  #      #
#    # #####  #      #####  #####  #      ######     #  ##     #      # #  # #####  #####    ##      #
###### #    # #      #      #      #  ### #    #     #  ##     #      #  # # #      #  #     ##     #
#    # #    # #      #      #      #    # #    #     #  # #    #      #  # # #      #   #   #  #   #
#    # #    # #      #      #      #    # #    # #   #  #  #   #      #   ## #      #   #   #  #  #
#    # #    # #    # #      #      #   ## #    # #   #  #   #  #      #   ## #      #    # #    # #
#    # #####   ####  ###### #       ### # #    #  ###   #    # ###### #    # #      #    # #    # ######",
    },
    Font {
        letters: "HI",
        drawing: "
#   # ###
#   #  #
#   #  #
#####  #
#   #  #
#   #  #
#   #  #
#   # ###",
    },
];

/// A column of pixels, with a bit for each row.
type Column = u16;

/// One way to see a drawing as a line of text.
struct Picture {
    font: &'static Font,
    columns: Vec<Column>,
}

/// The letters in `drawing`, unless any of its pixels is no part of one.
pub fn read(drawing: &str) -> Option<String> {
    pictures(drawing).iter().find_map(Picture::word)
}

/// Whether `drawing` has each of the word's letters that its font knows, and a glyph that it
/// doesn't know in place of each other one.
pub fn may_spell(drawing: &str, word: &str) -> bool {
    pictures(drawing).iter().any(|picture| picture.may_spell(word))
}

impl Picture {
    fn word(&self) -> Option<String> {
        let mut word = String::new();
        let mut rest = self.columns.as_slice();
        while !rest.is_empty() {
            let (letter, after) = self.font.first_letter(rest)?;
            word.push(letter);
            rest = after;
        }
        Some(word)
    }

    fn may_spell(&self, word: &str) -> bool {
        let mut rest = self.columns.as_slice();
        for wanted in word.chars() {
            let is_missing = wanted.is_ascii_uppercase() && !self.font.letters.contains(wanted);
            let width = rest.iter().take_while(|&&column| column != 0).count();
            rest = match self.font.first_letter(rest) {
                Some((letter, after)) if letter == wanted => after,
                None if is_missing && width > 0 => skip_blanks(&rest[width..]),
                _ => return false,
            };
        }
        rest.is_empty()
    }
}

impl Font {
    /// The letter that `line` starts with, and what follows it.
    fn first_letter<'a>(&self, line: &'a [Column]) -> Option<(char, &'a [Column])> {
        let glyphs = columns(&rows(self.drawing, '#'));
        for (letter, glyph) in self.letters.chars().zip(glyphs.split(|&column| column == 0)) {
            let Some(rest) = line.strip_prefix(glyph) else { continue };
            // Only the wide Y touches the next letter.
            if letter == 'Y' || rest.first().is_none_or(|&column| column == 0) {
                return Some((letter, skip_blanks(rest)));
            }
        }
        None
    }

    fn height(&self) -> usize {
        self.drawing.lines().skip(1).count()
    }
}

/// Each way to see `drawing`: any of its characters may be the ink, and a pixel may be two
/// characters wide, as in `##`, `# ` or `[]`.
fn pictures(drawing: &str) -> Vec<Picture> {
    let drawing = without_colours(drawing).replace("[]", "##");
    let inks: BTreeSet<char> = drawing.chars().filter(|&c| c != '\n').collect();
    let mut pictures = Vec::new();
    if inks.iter().filter(|ink| !ink.is_whitespace()).count() > 2 {
        return pictures;
    }
    for ink in inks {
        let rows = rows(&drawing, ink);
        let Some(font) = FONTS.iter().find(|font| font.height() == rows.len()) else { continue };
        let columns = skip_blanks(&columns(&rows)).to_vec();
        let is_doubled = columns.chunks(2).all(|pair| pair.get(1) == Some(&pair[0]));
        let is_spaced = columns.iter().skip(1).step_by(2).all(|&column| column == 0);
        if is_doubled || is_spaced {
            pictures.push(Picture { font, columns: columns.iter().step_by(2).copied().collect() });
        }
        pictures.push(Picture { font, columns });
    }
    pictures
}

/// Where the ink is in each row, from the first row that has any to the last.
fn rows(drawing: &str, ink: char) -> Vec<Vec<bool>> {
    let mut rows: Vec<Vec<bool>> = Vec::new();
    for line in drawing.lines().skip_while(|line| !line.contains(ink)) {
        rows.push(line.chars().map(|c| c == ink).collect());
    }
    while rows.last().is_some_and(|row| !row.contains(&true)) {
        rows.pop();
    }
    rows
}

fn columns(rows: &[Vec<bool>]) -> Vec<Column> {
    let last = rows.iter().filter_map(|row| row.iter().rposition(|&is_ink| is_ink)).max();
    let mut columns = vec![0; last.unwrap_or(0) + 1];
    for row in rows {
        for (x, column) in columns.iter_mut().enumerate() {
            *column = *column << 1 | Column::from(row.get(x) == Some(&true));
        }
    }
    columns
}

fn skip_blanks(columns: &[Column]) -> &[Column] {
    &columns[columns.iter().take_while(|&&column| column == 0).count()..]
}
