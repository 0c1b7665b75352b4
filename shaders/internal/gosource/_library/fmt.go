package fmt

func Print(a ...any)
func Println(a ...any)
func Printf(format string, a ...any)
