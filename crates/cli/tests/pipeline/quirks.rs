//! Replies as game engines write them.

use crate::project::{Project, Run};

/// `say` prints one reply.
fn audit(quirk: &str) -> Run {
    let prelude = format!(
        r#"
say = lambda message: print(json.dumps(message))
def reply(request):
    say({{"jsonrpc": "2.0", "id": request["id"], "result": globals()[request["method"]](**request["params"])}})
plain_node, plain_say = node, say
{quirk}"#
    );
    let project = Project::walk(1, &prelude, "");
    project.write("level.jsonl", r#"{"board": {"goal": 8}, "par": 3}"#);
    project.run("audit level.jsonl -- python3 packs/walk/walk.py")
}

#[test]
fn floats_empty_errors_and_logged_replies_are_understood() {
    for quirk in [
        "say = lambda message: plain_say(json.loads(json.dumps(message), parse_int=float))",
        "node = lambda at, goal: {**plain_node(at, goal), 'score': float(at)}",
        "say = lambda message: plain_say({**message, 'error': {'code': 0, 'message': ''}})",
        "say = lambda message: (print('sending', json.dumps(message)), plain_say(message))",
    ] {
        audit(quirk).expect(0, &["par 3, proved", "0 errors, 0 warnings"]);
    }
}

#[test]
fn an_empty_key_on_every_node_is_blamed_on_the_key() {
    let run =
        audit("node = lambda at, goal: {**plain_node(at, goal), 'score': 0, 'key': ''}").expect(1, &["engine-key"]);
    assert!(!run.out.contains("cannot be won"), "{}", run.out);
}
