package arrays

// StartTilesBackwards has a scan meet the worst order of workgroups, with almost no patience.
func (j *Job) StartTilesBackwards() { j.adversarial = true }
