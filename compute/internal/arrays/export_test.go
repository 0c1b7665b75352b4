package arrays

// StartTilesBackwards has a scan or a sort meet the worst order of workgroups, with almost no patience.
func (j *Job) StartTilesBackwards() { j.adversarial = true }
