"""The parse stage: the text of one page becomes a `Document`, whatever the other pages say.

A page is read as GitHub reads it, with these exceptions:

- Comments are removed, even if indented. An unclosed one is an error, as is an unclosed `<script>`,
  `<style>`, `<pre>` or `<textarea>`.
- A table keeps cells beyond its header's. A bar in `[[page|text]]` splits no cell, nor does one in
  code if the row would be too long.
- A no-break space after `#` or a list's marker counts as a space.
- A second `# Heading` moves all headings down a level.
- `**Damage:**1d6` is bold, `~~(old)~~2` is struck out, and `[map](old map.png)` is a link.
- Code loses the spaces at its ends, may close with fewer backticks than it opened with, and wins
  over an HTML tag that holds a backtick.
- `[[text]]` is always a wiki link, a bare e-mail address is not linked, and brackets in an image's
  description stay.
"""
