# An id names a folder or a zip under the site's problems/, or a bundled problem.
- jump-game
- dungeon-game
- super-egg-drop
