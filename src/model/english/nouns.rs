//! Plurals and articles of nouns.

use super::spelling::{add_s, ends_with_any, is_among, is_vowel, strip_after_consonant};

/// Nouns that are their own plurals.
const UNCHANGING: &str = "bison bream breeches britches carp chassis clippers cod contretemps \
    corps debris diabetes djinn eland elk flounder gallows graffiti headquarters herpes homework \
    innings jackanapes mackerel measles mews mumps news pincers pliers proceedings rabies salmon \
    scissors series shears species swine trout tuna whiting wildebeest";
const UNCHANGING_ENDINGS: &str = "deer fish itis ois pox sheep";

/// Nouns in a consonant and `o` that add only `s`.
const PLAIN_O: &str = "albino alto archipelago armadillo basso canto casino commando contralto \
    crescendo ditto dynamo fiasco generalissimo ghetto guano inferno jumbo kilo kimono lingo logo \
    lumbago magneto manifesto medico memo octavo photo piano pro quarto rhino solo soprano stylo \
    taco tempo torso";

/// Whole nouns with plurals of their own, and the ending that changes: singular, then plural.
const IRREGULAR: &[(&str, &str, &str)] = &[
    ("child", "", "ren"),
    ("ox", "", "en"),
    ("alga alumna vertebra", "a", "ae"),
    ("codex murex silex", "ex", "ices"),
    ("aphelion criterion noumenon perihelion phenomenon", "on", "a"),
    ("agendum bacterium candelabrum datum desideratum erratum extremum ovum stratum", "um", "a"),
    ("money", "ey", "ies"),
    ("mythos", "os", "oi"),
    ("human mongoose shaman talisman trilby", "", "s"),
];

/// Endings that change in any noun: `fireman`, `dormouse`, `bookshelf`.
const CHANGING_ENDINGS: &[(&str, &str)] = &[
    ("man", "men"),
    ("louse", "lice"),
    ("mouse", "mice"),
    ("tooth", "teeth"),
    ("goose", "geese"),
    ("foot", "feet"),
    ("zoon", "zoa"),
    ("sis", "ses"),
    ("xis", "xes"),
    ("alf", "alves"),
    ("elf", "elves"),
    ("olf", "olves"),
    ("arf", "arves"),
    ("leaf", "leaves"),
    ("sheaf", "sheaves"),
    ("knife", "knives"),
    ("life", "lives"),
    ("wife", "wives"),
];

/// The plural of a name, made by inflecting its last word, whose capitals are kept.
pub fn plural(name: &str) -> String {
    let noun = name.rsplit(' ').next().unwrap_or(name);
    let lower = noun.to_ascii_lowercase();
    let plural = plural_of_word(&lower);
    let shared: usize = std::iter::zip(lower.chars(), plural.chars())
        .take_while(|(old, new)| old == new)
        .map(|(letter, _)| letter.len_utf8())
        .sum();
    format!("{}{}", &name[..name.len() - noun.len() + shared], &plural[shared..])
}

fn plural_of_word(noun: &str) -> String {
    if is_among(noun, UNCHANGING) || ends_with_any(noun, UNCHANGING_ENDINGS) {
        return noun.into();
    }
    let irregular = IRREGULAR.iter().filter(|(nouns, ..)| is_among(noun, nouns));
    let changes =
        irregular.map(|&(_, old, new)| (old, new)).chain(CHANGING_ENDINGS.iter().copied());
    for (old, new) in changes {
        if let Some(stem) = noun.strip_suffix(old) {
            return format!("{stem}{new}");
        }
    }
    if strip_after_consonant(noun, 'o').is_some() && !is_among(noun, PLAIN_O) {
        return format!("{noun}es");
    }
    add_s(noun)
}

/// `a` or `an`, by the sound that the name most likely begins with.
pub fn indefinite_article(name: &str) -> &'static str {
    let name = name.to_ascii_lowercase();
    let begins = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
    let silent_h = begins(&["heir", "honest", "hono", "hour"]);
    let sounds_as_consonant = begins(&["eu", "ewe", "one ", "unic", "unif", "unit", "use", "usu"]);
    if silent_h || (name.starts_with(is_vowel) && !sounds_as_consonant) { "an" } else { "a" }
}
