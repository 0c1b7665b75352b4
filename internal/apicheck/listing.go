package main

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// A lister writes a line for each fact about an API that a program can depend on: a name, a space, and the fact.
// So a compatible change only adds lines. What no program can see, such as a parameter's name, is left out.
type lister struct {
	module string
	lines  []string
	names  map[*types.TypeName]string // what the listing calls each of the module's types
	queue  []*types.Named             // the types in names, in the order that they were met
}

// listAPI returns the sorted listing of the module in dir.
func listAPI(dir string) ([]string, error) {
	module, packages, err := loadPackages(dir)
	if err != nil {
		return nil, err
	}
	l := &lister{module: module, names: map[*types.TypeName]string{}}
	var exported []types.Object
	for _, pkg := range packages {
		l.add(pkg.Name(), "package "+pkg.Path())
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				exported = append(exported, object)
			}
		}
	}
	for _, object := range exported {
		l.nameByAlias(object)
	}
	for _, object := range exported {
		l.listObject(object)
	}
	for i := 0; i < len(l.queue); i++ { // listing a type can queue more
		l.listType(l.queue[i])
	}
	l.listImplementations()
	slices.Sort(l.lines)
	return slices.Compact(l.lines), nil
}

func (l *lister) add(name, fact string) { l.lines = append(l.lines, name+" "+fact) }

func qualified(object types.Object) string { return object.Pkg().Name() + "." + object.Name() }

// nameByAlias lists a private type under its public alias, so that it can be renamed or moved freely.
func (l *lister) nameByAlias(object types.Object) {
	_, isType := object.(*types.TypeName)
	named, isNamed := types.Unalias(object.Type()).(*types.Named)
	if !isType || !isNamed || !l.owns(named) || named.TypeArgs() != nil {
		return
	}
	target := named.Obj()
	isPrivate := !target.Exported() || isInternal(target.Pkg().Path())
	if isPrivate && l.names[target] == "" {
		l.names[target] = qualified(object)
		l.queue = append(l.queue, named)
	}
}

func (l *lister) owns(t *types.Named) bool {
	pkg := t.Obj().Pkg()
	return pkg != nil && strings.HasPrefix(pkg.Path()+"/", l.module+"/")
}

// typeName returns what the listing calls t. A type of the module is queued, for a program can use its members.
func (l *lister) typeName(t *types.Named) string {
	object := t.Obj()
	if !l.owns(t) {
		if object.Pkg() == nil {
			return object.Name()
		}
		return qualified(object)
	}
	if l.names[object] == "" {
		l.names[object] = qualified(object)
		l.queue = append(l.queue, t.Origin())
	}
	return l.names[object]
}

func (l *lister) listObject(object types.Object) {
	name := qualified(object)
	switch object := object.(type) {
	case *types.Const:
		l.add(name, fmt.Sprintf("const %s = %s", l.format(object.Type()), object.Val().ExactString()))
	case *types.Var:
		l.add(name, "var "+l.format(object.Type()))
	case *types.Func:
		l.add(name, l.format(object.Type()))
	case *types.TypeName:
		target := l.format(object.Type())
		if alias, ok := object.Type().(*types.Alias); ok && target != name {
			l.add(name, "alias"+l.typeParams(alias.TypeParams())+" "+target)
		}
	}
}

func (l *lister) listType(t *types.Named) {
	name := l.typeName(t)
	switch _, isStruct := t.Underlying().(*types.Struct); {
	case isStruct:
		l.add(name, "type"+l.typeParams(t.TypeParams())+" struct")
		l.listFields(t, t, map[types.Type]bool{})
		if types.Comparable(t) {
			l.add(name, "comparable")
		}
	case isSealed(t): // no program implements it, so it may gain methods
		l.add(name, "type"+l.typeParams(t.TypeParams())+" sealed interface")
	default:
		l.add(name, "type"+l.typeParams(t.TypeParams())+" "+l.format(t.Underlying()))
	}

	ofValue := types.NewMethodSet(t)
	for _, set := range []*types.MethodSet{ofValue, types.NewMethodSet(types.NewPointer(t))} {
		for selection := range set.Methods() {
			method := selection.Obj()
			if !method.Exported() {
				continue
			}
			kind := "method"
			if ofValue.Lookup(nil, method.Name()) == nil {
				kind = "pointer method"
			}
			l.add(name+"."+method.Name(), kind+l.signature(method.Type().(*types.Signature)))
		}
	}
}

// listFields lists the fields that owner has from part, which is owner itself or a type embedded in it.
func (l *lister) listFields(owner *types.Named, part types.Type, seen map[types.Type]bool) {
	if pointer, ok := part.(*types.Pointer); ok {
		part = pointer.Elem()
	}
	fields, ok := part.Underlying().(*types.Struct)
	if !ok || seen[part] {
		return
	}
	seen[part] = true
	for field := range fields.Fields() {
		if field.Embedded() {
			l.listFields(owner, field.Type(), seen)
		}
		visible, path, _ := types.LookupFieldOrMethod(owner, true, nil, field.Name())
		if !field.Exported() || visible != field {
			continue
		}
		kind := "field "
		if len(path) > 1 {
			kind = "promoted field " // which a literal cannot set
		}
		l.add(l.typeName(owner)+"."+field.Name(), kind+l.format(field.Type()))
	}
}

// isSealed reports whether t is an interface with an unexported method.
func isSealed(t types.Type) bool {
	iface, ok := t.Underlying().(*types.Interface)
	return ok && slices.ContainsFunc(slices.Collect(iface.Methods()), func(m *types.Func) bool { return !m.Exported() })
}

// listImplementations lists which types implement sealed interfaces, which exported methods alone do not show.
func (l *lister) listImplementations() {
	for _, sealed := range l.queue {
		if !isSealed(sealed) {
			continue
		}
		iface := sealed.Underlying().(*types.Interface)
		for _, t := range l.queue {
			if t != sealed && types.Implements(t, iface) {
				l.add(l.typeName(t), "implements "+l.typeName(sealed))
			}
			if types.Implements(types.NewPointer(t), iface) {
				l.add(l.typeName(t), "pointer implements "+l.typeName(sealed))
			}
		}
	}
}
