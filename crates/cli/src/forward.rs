//! What the engines that wrap another, the cache and the memo of `watch`, have in common.

/// The methods of `Engine` whose answers no wrapper keeps, each passed on to `self.engine`. The caller imports the types.
macro_rules! forward_unkept {
    () => {
        fn about(&self) -> About {
            self.engine.about()
        }

        fn check_tuning(&self, tuning: &Value) -> Result<(), EngineError> {
            self.engine.check_tuning(tuning)
        }

        fn test_hints(&self, board: &Value, line: &[String]) -> Result<(), EngineError> {
            self.engine.test_hints(board, line)
        }

        fn finish(&self, board: &Value, moves: &[String], limits: Limits) -> Result<Search<Vec<String>>, EngineError> {
            self.engine.finish(board, moves, limits)
        }

        fn hint(&self, board: &Value, moves: &[String], limits: Limits) -> Result<Search<Option<String>>, EngineError> {
            self.engine.hint(board, moves, limits)
        }

        fn moves(&self, board: &Value, moves: &[String]) -> Result<Vec<String>, EngineError> {
            self.engine.moves(board, moves)
        }

        fn playout(
            &self,
            board: &Value,
            bot: Bot,
            seed: u32,
            max_moves: u32,
        ) -> Result<Option<Vec<String>>, EngineError> {
            self.engine.playout(board, bot, seed, max_moves)
        }

        fn describe(&self, board: &Value, moves: &[String]) -> Result<String, EngineError> {
            self.engine.describe(board, moves)
        }

        fn frames(&self, board: &Value, moves: &[String]) -> Result<Vec<String>, EngineError> {
            self.engine.frames(board, moves)
        }

        fn scene(&self, board: &Value, moves: &[String]) -> Result<Option<Scene>, EngineError> {
            self.engine.scene(board, moves)
        }

        fn parse(&self, text: &str) -> Result<Option<Value>, EngineError> {
            self.engine.parse(text)
        }

        fn won_positions(&self, board: &Value, limits: Limits) -> Result<WonPositions, EngineError> {
            self.engine.won_positions(board, limits)
        }

        fn simpler(&self, board: &Value) -> Result<Option<Vec<Simpler>>, EngineError> {
            self.engine.simpler(board)
        }

        fn measure(&self, board: &Value, moves: &[String]) -> Result<Option<BTreeMap<String, i64>>, EngineError> {
            self.engine.measure(board, moves)
        }

        fn mutate(&self, board: &Value, recipe: &Recipe<Value>) -> Result<Option<Value>, EngineError> {
            self.engine.mutate(board, recipe)
        }

        fn survey(&self, board: &Value, request: &SurveyRequest) -> Result<Survey, EngineError> {
            self.engine.survey(board, request)
        }

        fn board_at(&self, board: &Value, moves: &[String]) -> Result<Option<Value>, EngineError> {
            self.engine.board_at(board, moves)
        }

        fn symmetries(&self, board: &Value) -> Result<Vec<Value>, EngineError> {
            self.engine.symmetries(board)
        }

        fn probe(&self, board: &Value) -> Result<Option<Box<dyn Probe + '_>>, EngineError> {
            self.engine.probe(board)
        }
    };
}

pub(crate) use forward_unkept;
