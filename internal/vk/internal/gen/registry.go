package main

import (
	"encoding/xml"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// variant marks the elements that differ between Vulkan and Vulkan SC.
type variant struct {
	API string `xml:"api,attr"`
}

func (v variant) isVulkan() bool {
	return v.API == "" || slices.Contains(strings.Split(v.API, ","), "vulkan")
}

// declaration is a struct member, a parameter or a prototype.
type declaration struct {
	variant
	Type   string `xml:"type"`
	Name   string `xml:"name"`
	Length string `xml:"enum"`
	Values string `xml:"values,attr"`
	Text   string `xml:",chardata"`
}

type typeDef struct {
	variant
	Category string        `xml:"category,attr"`
	Name     string        `xml:"name,attr"`
	Inner    string        `xml:"name"`
	Base     string        `xml:"type"`
	Alias    string        `xml:"alias,attr"`
	Members  []declaration `xml:"member"`
}

type enumerant struct {
	variant
	Name      string `xml:"name,attr"`
	Value     string `xml:"value,attr"`
	Bit       string `xml:"bitpos,attr"`
	Offset    string `xml:"offset,attr"`
	Extension int    `xml:"extnumber,attr"`
	Direction string `xml:"dir,attr"`
	Alias     string `xml:"alias,attr"`
	Type      string `xml:"extends,attr"`
}

type commandDef struct {
	variant
	Name   string        `xml:"name,attr"`
	Alias  string        `xml:"alias,attr"`
	Proto  declaration   `xml:"proto"`
	Params []declaration `xml:"param"`
}

// featureSet is a core version or an extension.
type featureSet struct {
	variant
	Number   string       `xml:"number,attr"`
	Enums    []enumerant  `xml:"require>enum"`
	Commands []commandDef `xml:"require>command"`
}

type document struct {
	Types []typeDef `xml:"types>type"`
	Enums []struct {
		Name   string      `xml:"name,attr"`
		Values []enumerant `xml:"enum"`
	} `xml:"enums"`
	Commands   []commandDef `xml:"commands>command"`
	Versions   []featureSet `xml:"feature"`
	Extensions []featureSet `xml:"extensions>extension"`
}

// registry holds vk.xml's definitions by their C names.
type registry struct {
	types     map[string]typeDef
	constants map[string]enumerant
	commands  map[string]commandDef
}

func readRegistry(path string) (*registry, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var doc document
	if err := xml.Unmarshal(data, &doc); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	r := &registry{types: map[string]typeDef{}, constants: map[string]enumerant{}, commands: map[string]commandDef{}}
	for _, t := range onlyVulkan(doc.Types) {
		t.Members = onlyVulkan(t.Members)
		r.types[t.Name+t.Inner] = t
	}
	r.addConstants(&doc)
	r.addCommands(&doc)
	return r, nil
}

func onlyVulkan[T interface{ isVulkan() bool }](all []T) []T {
	return slices.DeleteFunc(all, func(v T) bool { return !v.isVulkan() })
}

func (r *registry) addConstants(doc *document) {
	for _, group := range doc.Enums {
		for _, e := range onlyVulkan(group.Values) {
			if strings.HasPrefix(group.Name, "Vk") {
				e.Type = group.Name
			}
			r.constants[e.Name] = e
		}
	}
	for _, set := range onlyVulkan(slices.Concat(doc.Versions, doc.Extensions)) {
		for _, e := range onlyVulkan(set.Enums) {
			if e.Extension == 0 {
				e.Extension, _ = strconv.Atoi(set.Number)
			}
			if e.Type != "" {
				r.constants[e.Name] = e
			}
		}
	}
}

func (r *registry) addCommands(doc *document) {
	for _, c := range onlyVulkan(doc.Commands) {
		if c.Alias != "" {
			r.commands[c.Name] = r.commands[c.Alias]
			continue
		}
		c.Params = slices.Clip(onlyVulkan(c.Params))
		r.commands[c.Proto.Name] = c
	}
	// A 1.3 driver knows the commands of later versions by their extension names only.
	for _, version := range doc.Versions {
		if version.Number > "1.3" {
			for _, c := range version.Commands {
				delete(r.commands, c.Name)
			}
		}
	}
}

var complement = regexp.MustCompile(`^\(~(\d+)U(LL)?\)$`)

// value returns a constant as a Go literal.
func (r *registry) value(name string) string {
	e := r.constants[name]
	switch {
	case e.Alias != "":
		return r.value(e.Alias)
	case e.Bit != "":
		return "1 << " + e.Bit
	case e.Offset != "":
		offset, _ := strconv.Atoi(e.Offset)
		return e.Direction + strconv.Itoa(1_000_000_000+(e.Extension-1)*1000+offset)
	}
	if m := complement.FindStringSubmatch(e.Value); m != nil {
		if m[2] != "" {
			return "1<<64 - 1 - " + m[1]
		}
		return "1<<32 - 1 - " + m[1]
	}
	return strings.TrimSuffix(e.Value, "F")
}
