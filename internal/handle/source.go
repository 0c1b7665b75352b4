package handle

import _ "embed" // for Source

// Source is the file that declares the handles. The shader compiler type-checks it along with package sl.
//
//go:embed handle.go
var Source []byte
