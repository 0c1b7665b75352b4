package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// maxParams is how many arguments vk's call passes, and how many arm64 has registers for.
// Apple packs any more on the stack at their own sizes, which SyscallN does not do.
const maxParams = 8

const commandsTemplate = `import "unsafe"

// A Table holds the commands of one instance and its device. Tests replace entries to watch calls and inject faults.
type Table struct {
%s
addresses *addresses
}

var commandNames = [...]string{
%s}

func newTable(at *addresses) *Table {
return &Table{
%s
addresses: at,
}
}
`

func (b *binding) commandsFile() (string, error) {
	var fields, names, wrappers strings.Builder
	for index, name := range slices.Sorted(maps.Keys(b.commandNames)) {
		c := b.commandNames[name]
		if err := b.checkCallable(c); err != nil {
			return "", fmt.Errorf("%s cannot be called through purego.SyscallN: %w", c, err)
		}
		signature, body := b.wrapper(c, index)
		fmt.Fprintf(&fields, "%s %s\n", name, signature)
		fmt.Fprintf(&names, "%q,\n", c)
		fmt.Fprintf(&wrappers, "%s: %s {\n%s\n},\n", name, signature, body)
	}
	return fmt.Sprintf(commandsTemplate, &fields, &names, &wrappers), nil
}

// checkCallable refuses a command whose arguments do not each go in an integer register. SyscallN would pass them wrongly, in silence.
func (b *binding) checkCallable(c string) error {
	command := b.commands[c]
	if len(command.Params) > maxParams {
		return fmt.Errorf("it has %d parameters, and at most %d are passed alike on every system", len(command.Params), maxParams)
	}
	for _, p := range command.Params {
		switch {
		case isPointer(p):
		case p.Type == "float" || p.Type == "double":
			return fmt.Errorf("it passes the float %s by value", p.Name)
		case b.types[p.Type].Category == "struct" || b.types[p.Type].Category == "union":
			return fmt.Errorf("it passes the struct %s by value", p.Name)
		}
	}
	return nil
}

// isPointer is true of an array parameter too, as in C.
func isPointer(p declaration) bool { return strings.ContainsAny(p.Text, "*[") }

// wrapper returns the signature and body of the Go function that calls a command.
func (b *binding) wrapper(c string, index int) (signature, body string) {
	var params []string
	arguments := slices.Repeat([]string{"0"}, maxParams)
	for i, p := range b.commands[c].Params {
		if isAllocator(p) {
			continue
		}
		name := strings.Replace(p.Name, "type", "kind", 1)
		goType := b.declaredType(p)
		if strings.HasPrefix(goType, "[") {
			goType = "*" + goType
		}
		params = append(params, name+" "+goType)
		if strings.HasPrefix(goType, "*") {
			name = "unsafe.Pointer(" + name + ")"
		}
		arguments[i] = "uintptr(" + name + ")"
	}
	signature = "func(" + strings.Join(params, ", ") + ")"
	body = fmt.Sprintf("call(at[%d], %s)", index, strings.Join(arguments, ", "))
	if result := b.commands[c].Proto.Type; result != "void" {
		signature += " " + b.goType(result)
		body = fmt.Sprintf("return %s(%s)", b.goType(result), body)
	}
	return signature, body
}
