//! Tables for a terminal, and pages that need no other file.

/// Rows of cells, of which the first row is the heading and the first column names.
pub(crate) type Rows = Vec<Vec<String>>;

const STYLE: &str = "
body { font: 16px/1.5 system-ui, sans-serif; color: #1c1c1c; background: white;
       max-width: 76rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.5rem }
.table { overflow-x: auto; margin: 1.5rem 0 }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { padding: .3rem .7rem; text-align: right; border-bottom: 1px solid #ddd }
th:first-child, td:first-child { text-align: left; white-space: normal; min-width: 10rem }
p { margin: .3rem 0; max-width: 56rem }
svg { display: block; max-width: 100%; height: auto; margin: 2rem 0 }
";

pub(crate) fn aligned(table: &Rows) -> String {
    let mut text = plywood_chart::TextTable::new("lr", &table[0]);
    for row in &table[1..] {
        text.row(&row.iter().map(|cell| cell as _).collect::<Vec<_>>());
    }
    text.to_string()
}

/// `body` is markup, and `title` is text.
pub(crate) fn page(title: &str, body: &[String]) -> String {
    let title = escaped(title);
    let body = body.join("\n");
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{STYLE}</style>
<h1>{title}</h1>
{body}
</html>
"#
    )
}

pub(crate) fn table(table: &Rows) -> String {
    let row = |(index, row): (usize, &Vec<String>)| {
        let tag = if index == 0 { "th" } else { "td" };
        format!("<tr>{}</tr>\n", row.iter().map(|cell| element(tag, cell)).collect::<String>())
    };
    let rows: String = table.iter().enumerate().map(row).collect();
    format!("<div class=\"table\"><table>\n{rows}</table></div>")
}

pub(crate) fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", escaped(text))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
