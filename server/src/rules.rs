//! The manual's rules as HTML, so that the site and `docs/` can never differ.

use pulldown_cmark::{Alignment, CowStr, Event, Options, Parser, Tag, TagEnd, html::push_html};
use rust_embed::Embed;

const OVERVIEW: &str = include_str!("../../docs/rules.md");

#[derive(Embed)]
#[folder = "../docs/rules"]
struct Chapters;

/// `index` is `docs/rules.md`, and any other page is the file of that name in `docs/rules/`.
pub fn html(page: &str) -> Option<String> {
    let markdown = match page {
        "index" => OVERVIEW.into(),
        _ => String::from_utf8(Chapters::get(&format!("{page}.md"))?.data.into()).ok()?,
    };
    let events: Vec<_> = Parser::new_ext(&markdown, Options::ENABLE_TABLES).collect();
    let mut is_in_dead_link = false;
    let adapted = events.iter().enumerate().filter_map(|(place, event)| {
        let mut event = event.clone();
        match &mut event {
            Event::Start(Tag::Heading { id, .. }) => *id = Some(anchor(&events[place..]).into()),
            // An alignment would be a `style` attribute, which the site's policy forbids.
            Event::Start(Tag::Table(columns)) => columns.fill(Alignment::None),
            Event::Start(Tag::Link { dest_url, .. }) => {
                let url = on_site(dest_url);
                is_in_dead_link = url.is_none();
                *dest_url = CowStr::from(url?);
            }
            Event::End(TagEnd::Link) if is_in_dead_link => return None,
            _ => {}
        }
        Some(event)
    });
    let mut html = String::new();
    push_html(&mut html, adapted);
    Some(html)
}

/// The id that GitHub gives the heading with which `events` start, so that one link suits both.
fn anchor(events: &[Event]) -> String {
    let heading =
        events.iter().take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
    let words = heading.filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(text.to_lowercase()),
        _ => None,
    });
    let mut id = words.collect::<String>().replace(' ', "-");
    id.retain(|letter| letter.is_alphanumeric() || letter == '-');
    id
}

/// Where a link of the manual leads on the site. Its other pages are not there.
fn on_site(link: &str) -> Option<String> {
    let (file, fragment) = link.split_at(link.find('#').unwrap_or(link.len()));
    match file.rsplit('/').next()?.strip_suffix(".md") {
        None => Some(link.into()),
        Some("rules") => Some(format!("/rules{fragment}")),
        Some(page) => {
            Chapters::get(&format!("{page}.md")).map(|_| format!("/rules/{page}{fragment}"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_link_leads_to_a_page_and_a_heading_of_the_site() {
        let chapters: Vec<_> = Chapters::iter().map(|file| file.replace(".md", "")).collect();
        let mut links = 0;
        for page in chapters.iter().map(String::as_str).chain(["index"]) {
            let text = html(page).unwrap();
            assert!(!text.contains("style=") && !text.contains("<script"), "{page}");
            for rest in text.split("href=\"").skip(1) {
                let link = rest.split('"').next().unwrap().strip_prefix("/rules").unwrap();
                let (path, id) = link.split_once('#').unwrap_or((link, ""));
                let target = html(path.strip_prefix('/').unwrap_or("index")).unwrap();
                assert!(id.is_empty() || target.contains(&format!("id=\"{id}\"")), "{link}");
                links += 1;
            }
        }
        assert!(links > 10);
    }

    #[test]
    fn a_link_to_another_part_of_the_manual_is_plain_text() {
        let page = html("natomon-matches").unwrap();
        assert!(page.contains("fair. The protocol has the formula."));
        assert_eq!(page.matches("<a ").count(), page.matches("</a>").count());
        assert_eq!(html("../security"), None);
    }
}
