/* Qt asks Windows.UI.ViewManagement.UISettings for the accent colour, and Wine 8 has no such class.
 * This answers that one question inside the Wine prefix. It is in no package. */

#define CONST_VTABLE
#include <initguid.h>
#include <activation.h>

DEFINE_GUID(IID_Settings, 0x85361600, 0x1c63, 0x4627, 0xbc, 0xb1, 0x3a, 0x89, 0xe0, 0xbc, 0x9c, 0x55);
DEFINE_GUID(IID_Colours, 0x03021be4, 0x5254, 0x4781, 0x81, 0x94, 0x51, 0x68, 0xf7, 0xd0, 0x6d, 0x7b);

enum { BACKGROUND, FOREGROUND };
typedef struct { BYTE alpha, red, green, blue; } Colour;

/* Both objects are an IInspectable with one more method, and neither is ever freed. */
typedef struct { IInspectableVtbl inspectable; void *method; } Methods;
typedef struct { const Methods *methods; const IID *const *interfaces; } Object;

static HRESULT WINAPI query(IInspectable *self, REFIID wanted, void **answer)
{
    for (const IID *const *known = ((Object *)self)->interfaces; *known; known++) {
        if (IsEqualIID(wanted, *known)) {
            *answer = self;
            return S_OK;
        }
    }
    *answer = NULL;
    return E_NOINTERFACE;
}

static ULONG WINAPI count_references(IInspectable *self) { return 2; }

#define OBJECT(method, ...) { \
    &(const Methods){{query, count_references, count_references}, method}, \
    (const IID *const[]){&IID_IUnknown, &IID_IInspectable, __VA_ARGS__, NULL}}

static HRESULT WINAPI get_colour_value(Object *self, int role, Colour *colour)
{
    switch (role) {
    case BACKGROUND: *colour = (Colour){255, 255, 255, 255}; break;
    case FOREGROUND: *colour = (Colour){255, 0, 0, 0}; break;
    default: *colour = (Colour){255, 31, 95, 191};
    }
    return S_OK;
}

static Object settings = OBJECT(get_colour_value, &IID_Settings, &IID_Colours);

static HRESULT WINAPI activate_instance(Object *self, Object **instance)
{
    *instance = &settings;
    return S_OK;
}

static Object factory = OBJECT(activate_instance, &IID_IActivationFactory);

__declspec(dllexport) HRESULT WINAPI DllGetActivationFactory(HSTRING class_name, Object **answer)
{
    *answer = &factory;
    return S_OK;
}
