//! Has the game turn text into boards, and bears with it where it fails on only some.

use levelwright_engine::Fault;
use serde_json::Value;

use super::{LevelReader, Patience};
use crate::Finding;
use crate::finding::BareFinding;

pub(super) struct Parser<'a> {
    reader: &'a LevelReader<'a>,
    has_answered: bool,
    patience: Patience,
    first_failure: Option<Box<Finding>>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(reader: &'a LevelReader<'a>) -> Self {
        Self { reader, has_answered: false, patience: Patience::default(), first_failure: None }
    }

    /// The board that the game makes of a block or a cell, or else `default`. Text that the game refuses, or fails on,
    /// is one bad level. The outer `Err` ends the reading.
    pub(super) fn parse(
        &mut self,
        text: &str,
        line: u32,
        default: impl FnOnce() -> Result<Value, String>,
    ) -> Result<Result<Value, String>, Box<Finding>> {
        let board = match self.reader.engine.parse(text) {
            Ok(Some(board)) => Ok(board),
            Ok(None) => default(),
            Err(error) if error.fault == Fault::Input => Err(error.message),
            Err(error) => {
                let finding = Box::new(BareFinding::from(error.clone()).in_file(self.reader.path).on_line(Some(line)));
                if !error.fault.spares_other_boards() {
                    return Err(finding);
                }
                self.first_failure.get_or_insert(finding);
                self.patience.note_failure(&error);
                if self.patience.is_spent() {
                    self.unless_it_never_answered()?;
                }
                return Ok(Err(error.message));
            }
        };
        self.has_answered = true;
        Ok(board)
    }

    /// Blames the game, and not the file, if it has failed on every text.
    pub(super) fn unless_it_never_answered(&self) -> Result<(), Box<Finding>> {
        match &self.first_failure {
            Some(failure) if !self.has_answered => Err(failure.clone()),
            Some(_) | None => Ok(()),
        }
    }
}
