package store

// Abandon leaves the draft to be found as an orphan, as the end of the process would.
func (d *Draft) Abandon() {
	if d.claimed {
		d.claimed = false
		d.files.Release(d.file)
	}
}
