package tune

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/scoria/scoria/shaders"
)

// A Knob is a constant of the shader, named as for [shaders.Const], and the values to try. For a bool they are 0 and 1.
// The search expects neighbours in the list to behave more alike than others.
type Knob struct {
	Name   string
	Values []int
}

// A Setting is a value for each knob, by name.
type Setting map[string]int

func (s Setting) String() string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(s)) {
		parts = append(parts, fmt.Sprint(name, "=", s[name]))
	}
	return strings.Join(parts, " ")
}

func (s Setting) constants() (all []shaders.Constant) {
	for name, value := range s {
		all = append(all, shaders.Const(name, value))
	}
	return all
}

// mostSettings bounds the search's memory and time, which grow with settings times trials.
const mostSettings = 1 << 16

// settings returns those allowed, each also as a point for the search.
func (config *Config) settings() (all []Setting, points [][]float64, err error) {
	total := 1
	for i, k := range config.Knobs {
		switch total *= len(k.Values); {
		case total == 0:
			return nil, nil, fmt.Errorf("knob %s has no values", k.Name)
		case total > mostSettings:
			return nil, nil, fmt.Errorf("the knobs make more than %d settings; give them fewer values", mostSettings)
		case slices.ContainsFunc(config.Knobs[:i], func(other Knob) bool { return other.Name == k.Name }):
			return nil, nil, fmt.Errorf("two knobs are called %s", k.Name)
		}
	}
	for n := 0; n < total && len(config.Knobs) > 0; n++ {
		s, point, rest := Setting{}, []float64{}, n
		for _, k := range config.Knobs {
			i := rest % len(k.Values)
			s[k.Name], point, rest = k.Values[i], append(point, float64(i)/float64(max(len(k.Values)-1, 1))), rest/len(k.Values)
		}
		if config.Allow == nil || config.Allow(s) {
			all, points = append(all, s), append(points, point)
			if last := len(all) - 1; maps.Equal(s, config.first) {
				all[0], all[last], points[0], points[last] = s, all[0], point, points[0]
			}
		}
	}
	if all == nil {
		err = errors.New("there are no knobs, or no setting of them is allowed")
	}
	return all, points, err
}
