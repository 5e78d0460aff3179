"""The sizes past which input is refused."""

MEGABYTE = 1024 * 1024

TEXT_FILE_BYTES = 2 * MEGABYTE
ATTACHMENT_BYTES = 100 * MEGABYTE  # The largest file that GitHub accepts.
SITE_WARNING_BYTES = 850 * MEGABYTE  # GitHub Pages takes 1 GB.
SOURCE_FILES = 20_000
FOLDER_DEPTH = 16
NESTING = 32  # Of lists, quotes and brackets.
PARAGRAPH_CHARACTERS = 50_000
PARAGRAPH_MARKS = 1_000  # Characters that may be inline markup; their cost grows quadratically.
TABLE_COLUMNS = 200
MISSING_CELLS = 50_000  # That a table's short rows are filled up with.
FRONT_MATTER_CHARACTERS = 20_000
INCLUDED_IN_PAGE = 2_000_000  # Characters, by ![[Note]].
INCLUDED_IN_SITE = 50_000_000

HOUSE_FILES = 100  # Of tables and of calculators, each. Every reader's phone loads them.
HOUSE_FILE_BYTES = MEGABYTE // 4
TABLE_ROWS = 500  # That a site's files may name in one table.
OWN_COLUMNS = 30  # Of a table of a site's own game.
KINDS_OF_POINTS = 6  # That a row of the fight has room for on a phone.
POINTS_NAME = 20
FIGURES = 20  # Of a sheet in a site's own game.
