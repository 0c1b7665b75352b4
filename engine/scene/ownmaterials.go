package scene

import (
	"errors"
	"reflect"
	"slices"
	"strconv"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
)

// An ownMaterial is one instance's copy of a material of its model, which the program can change.
type ownMaterial struct {
	name     string
	material lit.Material
	underlay lit.Material
	// original is the file's, as of the last save that had it, and source is the newest version's or nil.
	original lit.Material
	source   *assets.Material
}

// ownMaterials are those of one instance.
type ownMaterials struct {
	own      []*ownMaterial
	bySource map[*assets.Material]*ownMaterial
	// lenders are the versions whose textures the program may hold. The first is the one that it first read.
	lenders []*modelVersion
}

// Materials names those that the model uses, in any variant. One without a name of its own goes by its number.
func (m *Model) Materials() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.current == nil {
		return nil
	}
	return slices.Clone(m.current.materialNames)
}

// nameMaterials is given them in the order of their first use.
func (v *modelVersion) nameMaterials(used []*assets.Material) {
	v.materialByName = map[string]*assets.Material{}
	for i, m := range used {
		name := m.Name
		for number := i; name == "" || v.materialByName[name] != nil; number += len(used) {
			name = strconv.Itoa(number)
		}
		v.materialNames = append(v.materialNames, name)
		v.materialByName[name] = m
	}
}

// Material returns an instance's own copy of one of its model's materials, to read, copy or change at any time. It works on the node that
// AddModel returned, and gives the same pointer each time. When the model is saved, fields that the program has changed stay, and the rest follow the file.
func (n Node) Material(name string) (*lit.Material, error) {
	in := n.data().instance
	if in == nil {
		return nil, errors.New("only a node that AddModel returned has named materials")
	}
	v := in.version
	source := v.materialByName[name]
	if source == nil {
		return nil, notInModel("material", name, v.materialNames)
	}
	if own := in.bySource[source]; own != nil {
		return &own.material, nil
	}
	if in.own == nil {
		in.bySource = map[*assets.Material]*ownMaterial{}
		in.lenders = append(in.lenders, v)
		v.retain()
	}
	own := &ownMaterial{name: name, material: *v.materials[source], original: *v.materials[source], source: source}
	own.updateUnderlay()
	in.own = append(in.own, own)
	in.bySource[source] = own
	in.applyMaterials()
	return &own.material, nil
}

func (o *ownMaterials) materialFor(v *modelVersion, source *assets.Material) *lit.Material {
	if own := o.bySource[source]; own != nil {
		return &own.material
	}
	return v.materials[source]
}

func (o *ownMaterials) underlayFor(v *modelVersion, source *assets.Material) *lit.Material {
	if own := o.bySource[source]; own != nil {
		return &own.underlay
	}
	return v.underlays[source]
}

func (o *ownMaterial) updateUnderlay() {
	o.underlay = o.material
	o.underlay.Alpha = assets.Cutout
	o.underlay.Cutoff = solidAlpha
}

// updateUnderlays passes on the program's changes.
func (in *modelInstance) updateUnderlays() {
	for _, own := range in.own {
		if in.version.underlays[own.source] != nil {
			own.updateUnderlay()
		}
	}
}

// applyMaterials does that for each of the instance's nodes.
func (in *modelInstance) applyMaterials() {
	for _, i := range in.version.shownNodes() {
		in.nodes[i].applyMaterials()
		for child := range in.nodes[i].Children() {
			if child.data().isMeshInstance {
				child.applyMaterials()
			}
		}
	}
}

// mergeMaterials carries the instance's own materials over to the next version, by their names.
func (in *modelInstance) mergeMaterials(next *modelVersion) {
	if in.own == nil {
		return
	}
	clear(in.bySource)
	for _, own := range in.own {
		own.source = next.materialByName[own.name]
		if own.source == nil {
			continue
		}
		saved := next.materials[own.source]
		mergeFields(reflect.ValueOf(&own.material).Elem(), reflect.ValueOf(own.original), reflect.ValueOf(*saved))
		own.original = *saved
		own.updateUnderlay()
		in.bySource[own.source] = own
	}
	in.keepLenders()
}

// hasFields is true of the parts of a material that are not single values.
func hasFields(v reflect.Value) bool {
	return v.Kind() == reflect.Struct && v.Type() != reflect.TypeFor[gpu.Image]()
}

// mergeFields is a three-way merge: each field that is as it was in the original takes the saved value.
func mergeFields(own, original, saved reflect.Value) {
	switch {
	case !own.CanSet():
	case hasFields(own):
		for i := range own.NumField() {
			mergeFields(own.Field(i), original.Field(i), saved.Field(i))
		}
	case own.Equal(original):
		own.Set(saved)
	}
}

func addImages(images map[gpu.Image]bool, v reflect.Value) {
	switch {
	case !v.CanInterface() || v.IsZero():
	case hasFields(v):
		for i := range v.NumField() {
			addImages(images, v.Field(i))
		}
	case v.Kind() == reflect.Struct:
		images[v.Interface().(gpu.Image)] = true
	}
}

// keepLenders holds the outgoing version too, and then lets go of those whose textures no material on the instance shows.
func (in *modelInstance) keepLenders() {
	shown := map[gpu.Image]bool{}
	seen := map[*lit.Material]bool{nil: true}
	show := func(m *lit.Material) {
		if !seen[m] {
			seen[m] = true
			addImages(shown, reflect.ValueOf(*m))
		}
	}
	for _, own := range in.own {
		show(&own.material)
	}
	for each := range in.root.All() {
		show(each.data().materials.replacement)
		show(each.data().materials.added)
	}
	in.version.retain()
	candidates := append(slices.Clone(in.lenders[1:]), in.version)
	in.lenders = in.lenders[:1]
	for _, v := range candidates {
		if v.hasAnyOf(shown) {
			in.lenders = append(in.lenders, v)
		} else {
			v.release()
		}
	}
}

func (v *modelVersion) hasAnyOf(images map[gpu.Image]bool) bool {
	own := map[gpu.Image]bool{}
	for _, m := range v.materialByName {
		addImages(own, reflect.ValueOf(*v.materials[m]))
	}
	for image := range own {
		if images[image] {
			return true
		}
	}
	return false
}
