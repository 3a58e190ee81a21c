//! Colours as documents and links write them, and as people call them.

#[rustfmt::skip]
pub(crate) const NAMED: [(&str, &str); 11] = [
    ("red", "#e83030"), ("orange", "#ff8a1e"), ("yellow", "#e6c800"), ("green", "#22c022"), ("teal", "#10b0a0"),
    ("blue", "#1e9bf0"), ("purple", "#b43ce6"), ("pink", "#ff60a8"), ("grey", "#8c8c8c"), ("black", "#000000"),
    ("white", "#ffffff"),
];

/// Red, green, blue and opacity, from a name or from 1, 3, 4, 6 or 8 hexadecimal figures.
pub fn channels(colour: &str) -> Option<[u8; 4]> {
    let colour = colour.trim().to_lowercase().replace("gray", "grey");
    let colour = NAMED.iter().find(|(name, _)| *name == colour).map_or(&*colour, |(_, figures)| figures);
    let figures = colour.trim_start_matches('#').chars().map(|figure| Some(figure.to_digit(16)? as u8));
    let figures: Vec<u8> = figures.collect::<Option<_>>()?;
    let mut channels = match figures.len() {
        1 => vec![figures[0] * 17; 3],
        3 | 4 => figures.iter().map(|figure| figure * 17).collect(),
        6 | 8 => figures.chunks(2).map(|pair| pair[0] * 16 + pair[1]).collect(),
        _ => return None,
    };
    channels.resize(4, u8::MAX);
    channels.try_into().ok()
}

/// The nearest of the names, unless the text is no colour or nothing shows.
pub fn colour_word(colour: &str) -> Option<&'static str> {
    let [red, green, blue, _] = channels(colour).filter(|channels| channels[3] > 0)?.map(f64::from);
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    if most - least < 24.0 {
        return Some(if most < 56.0 {
            "black"
        } else if least > 242.0 {
            "white"
        } else {
            "grey"
        });
    }
    let hue = (3f64.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees().rem_euclid(360.0);
    #[rustfmt::skip]
    let bands = [
        (14.0, "red"), (44.0, "orange"), (70.0, "yellow"), (166.0, "green"), (186.0, "teal"), (255.0, "blue"),
        (325.0, "purple"), (346.0, "pink"),
    ];
    Some(bands.into_iter().find(|&(end, _)| hue < end).map_or("red", |(_, word)| word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_colour_is_called_what_players_call_it() {
        let drawn = [("green", "#67f067ff"), ("purple", "#f067f0"), ("blue", "#2ecbff"), ("grey", "CFCFCF")];
        for (word, colour) in NAMED.into_iter().chain(drawn).chain([("black", "#0"), ("grey", "#cccf")]) {
            assert_eq!(colour_word(colour), Some(word), "{colour}");
        }
        assert_eq!([colour_word("#ff000000"), colour_word("none")], [None, None]);
    }
}
