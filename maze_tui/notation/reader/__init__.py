"""The reader of boards as text. It cuts a file into `lines`, finds the `rows` among them, groups those into
`blocks`, splits each block into squares by its `layouts`, and gives them a meaning by the `conventions`."""
