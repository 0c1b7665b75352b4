package arrays

// StartTilesBackwards has a scan or a sort meet the worst order of workgroups, and hardly spin.
func (j *Job) StartTilesBackwards() { j.adversarial = true }
