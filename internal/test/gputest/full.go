package gputest

import "os"

// Full reports whether to run the sweeps, soaks and largest cases too. CI sets SCORIA_FULL=1 to ask for them.
func Full() bool { return os.Getenv("SCORIA_FULL") == "1" }
