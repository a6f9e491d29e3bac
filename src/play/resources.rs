//! The pictures, sounds and data that a story can ask for by number.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Size;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Resources {
    pub pictures: FxHashMap<u32, Picture>,
    /// With their descriptions.
    pub sounds: FxHashMap<u32, Option<String>>,
    pub data: FxHashMap<u32, Data>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Picture {
    /// In pixels.
    pub size: Size,
    pub description: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Data {
    pub bytes: Arc<[u8]>,
    pub is_text: bool,
}

impl Resources {
    pub(crate) fn add_picture(
        &mut self,
        number: u32,
        (width, height): (usize, usize),
        description: Option<String>,
    ) {
        let size = Size { width: width as u32, height: height as u32 };
        self.pictures.insert(number, Picture { size, description });
    }
}
