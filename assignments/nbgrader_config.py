"""Makes this folder an nbgrader course. Run nbgrader's commands from here."""

c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "belzebub"
# Seconds for a cell. The slowest takes a few; the checks stop endless loops by themselves.
c.Execute.timeout = 120
