//! A message that Discord and Slack both show as it is written. Each ignores the other's fields.

use reqwest::Url;
use serde_json::{Value, json};

/// Escaping makes a character at most 5, so a sentence and a link stay within Discord's 2,000.
/// Slack takes more.
const LONGEST_SENTENCE: usize = 350;
const LONGEST_LINK: usize = 200;

pub fn message(sentence: &str, link: Option<&Url>) -> Value {
    let mut letters = sentence.chars();
    let mut sentence: String = letters.by_ref().take(LONGEST_SENTENCE).collect();
    sentence.extend(letters.next().map(|_| '…'));

    let link = link.filter(|link| link.as_str().len() <= LONGEST_LINK);
    let link = link.map(|link| format!(" {link}")).unwrap_or_default();
    json!({
        "content": escaped(&sentence, for_discord) + &link,
        "allowed_mentions": { "parse": [] },
        "text": escaped(&sentence, for_slack) + &link,
        "mrkdwn": false,
    })
}

fn escaped(text: &str, escape: fn(char) -> Option<String>) -> String {
    let written = |letter| match letter {
        // A space of no width keeps `@everyone` from even looking like a mention.
        '@' => "@\u{200b}".into(),
        _ => escape(letter).unwrap_or_else(|| letter.into()),
    };
    text.chars().map(written).collect()
}

fn for_discord(letter: char) -> Option<String> {
    r"\*_~`|[]<>".contains(letter).then(|| format!("\\{letter}"))
}

/// Slack has no escape for its markup, which `mrkdwn` turns off. Mentions and links are in `<>`.
fn for_slack(letter: char) -> Option<String> {
    match letter {
        '&' => Some("&amp;".into()),
        '<' => Some("&lt;".into()),
        '>' => Some("&gt;".into()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_and_mentions_stay_text() {
        let link = "https://game.example/my_game/duels/3".parse().unwrap();
        let expected = json!({
            "content": "a\\_b\\_ \\*c\\* \\[d\\](e) \\<!channel\\> & @\u{200b}everyone \
                        https://game.example/my_game/duels/3",
            "allowed_mentions": { "parse": [] },
            "text": "a_b_ *c* [d](e) &lt;!channel&gt; &amp; @\u{200b}everyone \
                     https://game.example/my_game/duels/3",
            "mrkdwn": false,
        });
        assert_eq!(message("a_b_ *c* [d](e) <!channel> & @everyone", Some(&link)), expected);
    }

    #[test]
    fn no_message_is_over_2000_characters() {
        for (letter, path) in [("&", 170), ("_", 170), ("🐉", 170), ("&", 5000)] {
            let link = format!("https://game.example/{}", "a".repeat(path)).parse().unwrap();
            let message = message(&letter.repeat(5000), Some(&link));
            for field in ["content", "text"] {
                let text = message[field].as_str().unwrap();
                assert!(text.contains('…') && text.encode_utf16().count() <= 2000, "{text}");
            }
        }
    }
}
