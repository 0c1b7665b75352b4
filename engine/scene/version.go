package scene

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/render/lit"
)

// A modelVersion is one save of a model, on the device. It is reference-counted: the model holds it while
// it is the newest, and so do each instance of it and each node that shows its meshes.
type modelVersion struct {
	*assets.Model
	meshes    map[*assets.Geometry]*lit.Mesh
	materials map[*assets.Material]*lit.Material
	lightsOn  map[*assets.Light]bool
	// These have entries only for blended materials that are wholly or mostly solid.
	solidity  map[*assets.Material]solidity
	underlays map[*assets.Material]*lit.Material
	// materialNames are in the order of first use.
	materialNames  []string
	materialByName map[string]*assets.Material
	// clips names the animations in the file's order.
	clips      []string
	animations map[string]*assets.Animation
	// order has the nodes to instantiate, each after its parent: first those that are shown, and then joints that lie outside the file's scene.
	order      []int
	shownCount int
	parents    []int

	resources []io.Closer
	refs      atomic.Int32
}

// newVersion has no meshes or textures until it is uploaded.
func newVersion(data *assets.Model) *modelVersion {
	v := &modelVersion{
		Model:      data,
		meshes:     map[*assets.Geometry]*lit.Mesh{},
		materials:  map[*assets.Material]*lit.Material{nil: {Metallic: 1}}, // glTF's default
		solidity:   map[*assets.Material]solidity{},
		underlays:  map[*assets.Material]*lit.Material{},
		lightsOn:   map[*assets.Light]bool{},
		animations: map[string]*assets.Animation{},
	}
	v.retain()
	v.sortNodes()
	v.nameClips()
	for i := range data.Nodes {
		if light := data.Nodes[i].Light; isOn(light) {
			v.lightsOn[light] = true
		}
	}
	return v
}

func (v *modelVersion) retain() { v.refs.Add(1) }

func (v *modelVersion) release() {
	if v == nil || v.refs.Add(-1) > 0 {
		return
	}
	for _, resource := range v.resources {
		_ = resource.Close() // none can fail
	}
}

// shownNodes returns those of the file's scene, each after its parent.
func (v *modelVersion) shownNodes() []int { return v.order[:v.shownCount] }

// nameClips gives its number to a clip that has no name of its own.
func (v *modelVersion) nameClips() {
	for i, a := range v.Animations {
		name := a.Name
		if name == "" || v.animations[name] != nil {
			name = strconv.Itoa(i)
		}
		v.clips = append(v.clips, name)
		v.animations[name] = cmp.Or(v.animations[name], a)
	}
}

// isOn is false where a model's zero colour or intensity would be taken for a default.
func isOn(light *assets.Light) bool {
	return light != nil && light.Intensity != 0 && light.Color != mgl32.Vec3{}
}

// sortNodes lists the scene breadth first, and then the joints that are missing from it, with their ancestors.
func (v *modelVersion) sortNodes() {
	v.parents = slices.Repeat([]int{-1}, len(v.Nodes))
	for i, n := range v.Nodes {
		for _, child := range n.Children {
			v.parents[child] = i
		}
	}
	listed := make([]bool, len(v.Nodes))
	v.order = slices.Clone(v.Roots)
	for i := 0; i < len(v.order); i++ {
		node := v.order[i]
		listed[node] = true
		v.order = append(v.order, v.Nodes[node].Children...)
	}
	v.shownCount = len(v.order)

	skinsSeen := map[*assets.Skin]bool{nil: true}
	for _, i := range v.shownNodes() {
		skin := v.Nodes[i].Skin
		if skinsSeen[skin] {
			continue
		}
		skinsSeen[skin] = true
		for _, joint := range skin.Joints {
			start := len(v.order)
			for node := joint; node >= 0 && !listed[node]; node = v.parents[node] {
				listed[node] = true
				v.order = append(v.order, node)
			}
			slices.Reverse(v.order[start:])
		}
	}
}
