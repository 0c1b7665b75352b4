package main

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

var (
	vendorSuffix = regexp.MustCompile(`_?(KHR|EXT)$`)
	arrayLength  = regexp.MustCompile(`\[(\d+)\]`)

	primitives = map[string]string{
		"char": "byte", "float": "float32", "double": "float64", "size_t": "uintptr", "uint8_t": "uint8",
		"int32_t": "int32", "uint32_t": "uint32", "int64_t": "int64", "uint64_t": "uint64",
		"VkDeviceSize": "uint64", "VkSampleMask": "uint32", "VkFlags": "uint32", "VkFlags64": "uint64",
	}
)

// goName turns VkSwapchainKHR into Swapchain and VK_FORMAT_R8_UNORM into FormatR8Unorm.
func goName(c string) string {
	c = vendorSuffix.ReplaceAllString(c, "")
	words, isConstant := strings.CutPrefix(c, "VK_")
	if !isConstant {
		return c[len("Vk"):]
	}
	var name strings.Builder
	for word := range strings.SplitSeq(words, "_") {
		name.WriteString(capitalize(strings.ToLower(word)))
	}
	return name.String()
}

func capitalize(s string) string { return strings.ToUpper(s[:1]) + s[1:] }

// binding is the part of the registry that gets written, as C names by Go name.
type binding struct {
	*registry
	typeNames, constantNames, commandNames map[string]string
}

func selectBinding(r *registry, wanted map[string]bool) *binding {
	b := &binding{
		registry:      r,
		typeNames:     map[string]string{},
		constantNames: pick(r.constants, wanted),
		commandNames:  pick(r.commands, wanted),
	}
	for _, c := range pick(r.types, wanted) {
		b.goType(c)
	}
	for _, c := range b.constantNames {
		b.constantType(c)
	}
	for _, c := range b.commandNames {
		for _, p := range b.params(c) {
			b.declaredType(p)
		}
	}
	return b
}

// pick maps the wanted Go names to C names, preferring core to KHR, and KHR to EXT.
func pick[T typeDef | enumerant | commandDef](defs map[string]T, wanted map[string]bool) map[string]string {
	picked := map[string]string{}
	for _, c := range slices.Sorted(maps.Keys(defs)) {
		if !strings.HasPrefix(strings.ToLower(c), "vk") {
			continue
		}
		name := goName(c)
		if old, taken := picked[name]; wanted[name] && (!taken || strings.HasSuffix(old, "EXT")) {
			picked[name] = c
		}
	}
	return picked
}

// goType returns the Go spelling of a C type, and adds the type to the binding.
func (b *binding) goType(c string) string {
	if p, ok := primitives[c]; ok {
		return p
	}
	if strings.HasPrefix(c, "PFN_") {
		return "uintptr"
	}
	// One Go type serves a set of flags and its single bits.
	c = strings.Replace(c, "FlagBits", "Flags", 1)
	if alias := b.types[c].Alias; alias != "" {
		return b.goType(alias)
	}
	name := goName(c)
	if _, added := b.typeNames[name]; !added {
		b.typeNames[name] = c
		if b.types[c].Category == "struct" {
			for _, m := range b.types[c].Members {
				b.declaredType(m)
			}
		}
	}
	return name
}

func (b *binding) constantType(c string) string {
	if t := b.constants[c].Type; t != "" {
		return b.goType(t)
	}
	return ""
}

// declaredType is goType with a declaration's pointers and array lengths.
func (b *binding) declaredType(d declaration) string {
	stars := strings.Count(d.Text, "*")
	if d.Type == "void" {
		return strings.Repeat("*", stars-1) + "unsafe.Pointer"
	}
	lengths := strings.Join(arrayLength.FindAllString(d.Text, -1), "")
	if d.Length != "" {
		lengths = "[" + b.value(d.Length) + "]"
	}
	return lengths + strings.Repeat("*", stars) + b.goType(d.Type)
}

// params returns a command's parameters without the host allocator, which is always nil.
func (b *binding) params(c string) []declaration {
	return slices.DeleteFunc(slices.Clone(b.commands[c].Params), isAllocator)
}

func isAllocator(d declaration) bool { return d.Type == "VkAllocationCallbacks" }

// scalar returns the Go number type that underlies a C type.
func (b *binding) scalar(c string) string {
	if p, ok := primitives[c]; ok {
		return p
	}
	switch t := b.types[strings.Replace(c, "FlagBits", "Flags", 1)]; {
	case t.Alias != "":
		return b.scalar(t.Alias)
	case t.Base == "VK_DEFINE_HANDLE":
		return "uintptr"
	case t.Category == "handle":
		return "uint64"
	case t.Category == "enum":
		return "int32"
	default:
		return b.scalar(t.Base)
	}
}
