package inputs

import (
	"fmt"
	"reflect"
	"sync"
)

// validElements holds the types that have passed, so that a steady frame does not walk them again.
var validElements sync.Map

// CheckElement returns an error unless values of a type mean the same to the host and a device.
func CheckElement(t reflect.Type) error {
	if _, passed := validElements.Load(t); passed {
		return nil
	}
	if t.Size() == 0 {
		return fmt.Errorf("%v has no size", t)
	}
	err := checkPointerFree(t, t.String())
	if err == nil {
		validElements.Store(t, true)
	}
	return err
}

func checkPointerFree(t reflect.Type, path string) error {
	switch t.Kind() {
	case reflect.Array:
		return checkPointerFree(t.Elem(), path)
	case reflect.Struct:
		for f := range t.Fields() {
			if err := checkPointerFree(f.Type, path+"."+f.Name); err != nil {
				return err
			}
		}
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64, reflect.Float32, reflect.Float64,
		reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64,
		reflect.Int, reflect.Uint, reflect.Bool, reflect.Complex64, reflect.Complex128:
	default:
		return fmt.Errorf("%s is a %v, which a device cannot share; use numbers and bools, and arrays and structs of them", path, t.Kind())
	}
	return nil
}
