package store

// Abandon leaves the draft to be found as an orphan, as the end of the process would.
func (d *Draft) Abandon() { d.release() }
