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

// maxSettings bounds the search's memory and time, which grow with settings times trials.
const maxSettings = 1 << 16

// settings returns those allowed, each also as a point for the search.
func (config *Config) settings() (all []Setting, points [][]float64, err error) {
	total, err := countSettings(config.Knobs)
	if err != nil {
		return nil, nil, err
	}
	for n := range total {
		s, point := nthSetting(config.Knobs, n)
		if config.Allow != nil && !config.Allow(s) {
			continue
		}
		all = append(all, s)
		points = append(points, point)
		if maps.Equal(s, config.first) {
			last := len(all) - 1
			all[0], all[last] = all[last], all[0]
			points[0], points[last] = points[last], points[0]
		}
	}
	if all == nil {
		return nil, nil, errors.New("Config.Allow refuses every setting")
	}
	return all, points, nil
}

func countSettings(knobs []Knob) (int, error) {
	if len(knobs) == 0 {
		return 0, errors.New("there are no knobs")
	}
	total := 1
	for i, k := range knobs {
		total *= len(k.Values)
		switch {
		case total == 0:
			return 0, fmt.Errorf("knob %s has no values", k.Name)
		case total > maxSettings:
			return 0, fmt.Errorf("the knobs make more than %d settings; give them fewer values", maxSettings)
		case slices.ContainsFunc(knobs[:i], func(other Knob) bool { return other.Name == k.Name }):
			return 0, fmt.Errorf("two knobs are called %s", k.Name)
		}
	}
	return total, nil
}

// nthSetting reads n as a mixed-radix number, with a digit for each knob. The point has each digit scaled from 0 to 1.
func nthSetting(knobs []Knob, n int) (s Setting, point []float64) {
	s = Setting{}
	for _, k := range knobs {
		i := n % len(k.Values)
		n /= len(k.Values)
		s[k.Name] = k.Values[i]
		point = append(point, float64(i)/float64(max(len(k.Values)-1, 1)))
	}
	return s, point
}
