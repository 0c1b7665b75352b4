// Reads a gamepad through GLFW, and corrects the controls that GLFW reports as held while they are at rest.
// The Go binding links GLFW in but offers no headers, and its own call allocates, so this declares what it needs.

#include <stdint.h>

typedef struct { unsigned char buttons[15]; float axes[6]; } padState;

// A padMapping has the layout of GLFW's _GLFWmapping, which testdata/mappings.c checks.
typedef struct { uint8_t type, index; int8_t scale, offset; } padElement;
typedef struct { char name[128], guid[33]; padElement buttons[15], axes[6]; } padMapping;
enum { padUnmapped, padAxis, padButton, padHat };
enum { padFirstTrigger = 4 };

#ifndef GLFW_VERSION_MAJOR
extern int glfwGetGamepadState(int joystick, void *state);
extern const char *glfwGetGamepadName(int joystick);
#endif

typedef struct { int connected; padState state; } pad;

static float correctStick(padElement from, float value) {
	// A button gives -1 while it is up.
	int isDigital = from.type == padButton || from.type == padHat;
	return isDigital && value < 0 ? 0 : value;
}

// A trigger should run from -1, at rest, to 1.
static float correctTrigger(padElement from, float value) {
	// One that the pad lacks gives 0, which is half way.
	if (from.type == padUnmapped) return -1;
	// One on the negative half of an axis, as in "righttrigger:-a2", runs backwards.
	if (from.type == padAxis && from.scale == 2 && from.offset == 1) return -value;
	return value;
}

static pad readPad(int joystick) {
	pad p = {0};
	if (!glfwGetGamepadState(joystick, (void *)&p.state)) return p;
	// GLFW has no call that returns the mapping, but the name is its first field.
	const padMapping *mapping = (const padMapping *)glfwGetGamepadName(joystick);
	if (!mapping) return p; // it has just been unplugged
	p.connected = 1;
	for (int i = 0; i < 6; i++) {
		float value = p.state.axes[i];
		p.state.axes[i] = i < padFirstTrigger ? correctStick(mapping->axes[i], value) : correctTrigger(mapping->axes[i], value);
	}
	return p;
}
