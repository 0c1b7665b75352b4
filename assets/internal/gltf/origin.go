package gltf

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scoria/scoria/assets/internal/model"
	"github.com/scoria/scoria/internal/finite"
)

// A nodeShift is how a node changes when its model is centred.
type nodeShift struct {
	node int
	// by is the model's origin, in the space of the node's parent.
	by       mgl64.Vec3
	position mgl64.Vec3
	// contents is the model's origin in the node's own space, for a node that is not near it. Its mesh and children move instead.
	contents mgl64.Vec3
}

// centre moves a model in survey coordinates to the origin. Its place may be in any node's translation, or in the vertices.
func (r *reader) centre() {
	origin := r.worldBox().SurveyOrigin()
	if origin == (mgl64.Vec3{}) {
		return
	}
	shifts := r.planShifts(origin)
	if !r.canShift(shifts) {
		r.warn("nodes", "the model is too far from the origin for 32-bit floats, and its skins or animations keep it there; export it nearer")
		return
	}
	var moved map[shiftedKey][]mgl32.Vec3
	for _, shift := range shifts {
		node := &r.out.Nodes[shift.node]
		node.Position = narrow(shift.position)
		if shift.contents != (mgl64.Vec3{}) && node.Mesh != nil {
			r.shiftMesh(fmt.Sprintf("nodes[%d]", shift.node), node, shift.contents, &moved)
		}
	}
	r.out.Origin = origin
	r.warn("nodes", "%s", model.OriginWarning(origin))
}

// exactMatrix returns a node's transform with the matrix or translation that the JSON has, before it was rounded.
func (r *reader) exactMatrix(node int) (exact mgl64.Mat4) {
	in := &r.file.Nodes[r.nodeInFile(node)]
	if in.Matrix != nil && mgl64.Mat4(in.Matrix) != mgl64.Ident4() {
		return mgl64.Mat4(in.Matrix)
	}
	for i, v := range r.out.Nodes[node].Matrix() {
		exact[i] = float64(v)
	}
	copy(exact[12:], in.Translation)
	return exact
}

// worldBox bounds the default scene loosely. It is empty if a mesh is near the origin, as in most
// models, or if the distance is only the sum of many short steps, and so no place on a map.
func (r *reader) worldBox() (box model.Box) {
	type placed struct {
		node   int
		parent mgl64.Mat4
	}
	var stack []placed
	for _, root := range r.out.Roots {
		stack = append(stack, placed{node: root, parent: mgl64.Ident4()})
	}
	var boxes map[*mgl32.Vec3]model.Box
	var longestStep float64
	for len(stack) > 0 {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		node := &r.out.Nodes[top.node]
		world := top.parent.Mul4(r.exactMatrix(top.node))
		longestStep = max(longestStep, world.Col(3).Sub(top.parent.Col(3)).Len())
		add := func(local mgl64.Vec3) {
			point := mgl64.TransformCoordinate(local, world)
			box.Add(point)
			longestStep = max(longestStep, point.Sub(world.Col(3).Vec3()).Len())
		}
		for _, child := range node.Children {
			stack = append(stack, placed{node: child, parent: world})
		}
		// Instances are taken as points.
		for _, instance := range node.Instances {
			add(widen(instance.Position))
		}
		if node.Mesh == nil || node.Instances != nil {
			continue
		}
		for _, part := range node.Mesh.Parts {
			if mgl64.TransformCoordinate(widen(part.Positions[part.Indices[0]]), world).Len() < model.FarDistance/2 {
				return model.Box{}
			}
			local := cached(&boxes, &part.Positions[0], func() model.Box { return boxOf(part.Positions) })
			for corner := range 8 {
				add(local.Corner(corner))
			}
		}
	}
	if longestStep < model.FarDistance/2 {
		return model.Box{}
	}
	return box
}

func boxOf(positions []mgl32.Vec3) (box model.Box) {
	for _, p := range positions {
		box.Add(widen(p))
	}
	return box
}

// planShifts hands the shift down from the roots, until it reaches the nodes whose translations it cancels.
func (r *reader) planShifts(origin mgl64.Vec3) (shifts []nodeShift) {
	for _, root := range r.out.Roots {
		shifts = append(shifts, nodeShift{node: root, by: origin})
	}
	for i := 0; i < len(shifts); i++ {
		shift := &shifts[i]
		node := &r.out.Nodes[shift.node]
		matrix := r.exactMatrix(shift.node)
		linear := matrix.Mat3()
		shift.position = matrix.Col(3).Vec3().Sub(shift.by)
		if shift.position.Len() < shift.by.Len()/16 || linear.Det() == 0 || node.Camera != nil || node.Light != nil {
			continue
		}
		contents := linear.Inv().Mul3x1(shift.position).Mul(-1)
		shift.contents = contents
		shift.position = mgl64.Vec3{}
		for _, child := range node.Children {
			shifts = append(shifts, nodeShift{node: child, by: contents})
		}
	}
	return shifts
}

// canShift is false if keyframes or inverse bind matrices would undo a shift.
func (r *reader) canShift(shifts []nodeShift) bool {
	byNode := map[int]nodeShift{}
	for _, shift := range shifts {
		position, contents := narrow(shift.position), narrow(shift.contents)
		if !finite.All(position[:]...) || !finite.All(contents[:]...) {
			return false
		}
		byNode[shift.node] = shift
	}
	for _, animation := range r.out.Animations {
		for _, c := range animation.Channels {
			shift, isShifted := byNode[c.Node]
			if isShifted && (c.Property == model.Position || c.Property != model.Weights && shift.contents != mgl64.Vec3{}) {
				return false
			}
		}
	}
	for _, skin := range r.skins {
		if skin != nil && slices.ContainsFunc(skin.Joints, func(joint int) bool { return byNode[joint].contents != mgl64.Vec3{} }) {
			return false
		}
	}
	return true
}

type shiftedKey struct {
	positions *mgl32.Vec3
	by        mgl64.Vec3
}

// shiftMesh moves a node's instances, or else gives it a moved copy of its mesh. A skinned mesh follows its joints.
func (r *reader) shiftMesh(path string, node *model.Node, by mgl64.Vec3, moved *map[shiftedKey][]mgl32.Vec3) {
	shifted := func(p mgl32.Vec3) mgl32.Vec3 {
		p = narrow(widen(p).Sub(by))
		r.checkFinite(path, p[:]...)
		return p
	}
	for i := range node.Instances {
		node.Instances[i].Position = shifted(node.Instances[i].Position)
	}
	if node.Instances != nil || node.Skin != nil || !r.reserve(path, len(node.Mesh.Parts), unsafe.Sizeof(model.Geometry{})) {
		return
	}
	node.Mesh = new(*node.Mesh)
	node.Mesh.Parts = slices.Clone(node.Mesh.Parts)
	for i, part := range node.Mesh.Parts {
		g := new(*part.Geometry)
		g.Positions = cached(moved, shiftedKey{positions: &part.Positions[0], by: by}, func() []mgl32.Vec3 {
			if !r.reserve(path, len(part.Positions), 12) {
				return nil
			}
			positions := make([]mgl32.Vec3, len(part.Positions))
			for j, p := range part.Positions {
				positions[j] = shifted(p)
			}
			return positions
		})
		node.Mesh.Parts[i].Geometry = g
	}
}

func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
