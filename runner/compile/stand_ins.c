#include "compile/stand_ins.h"

#include <elf.h>
#include <string.h>
#include <unistd.h>

#define REGISTRAR "__cuda_register_globals" /* clang's function that names every stand-in */

struct object {
    char *bytes;
    size_t size;
    Elf64_Shdr *sections, *symbol_table;
    size_t section_count;
};

/* Null unless the object has that many bytes there: a source can put anything in it. */
static void *bytes_at(const struct object *object, uint64_t offset, uint64_t size)
{
    return offset <= object->size && size <= object->size - offset ? object->bytes + offset : nullptr;
}

static void *entry_of(const struct object *object, const Elf64_Shdr *table, uint64_t index, size_t size)
{
    char *entries = bytes_at(object, table->sh_offset, table->sh_size);
    return entries && table->sh_offset % 8 == 0 && index < table->sh_size / size ? entries + index * size
                                                                                 : nullptr;
}

static const Elf64_Sym *symbol_at(const struct object *object, uint64_t index)
{
    return entry_of(object, object->symbol_table, index, sizeof(Elf64_Sym));
}

static const Elf64_Sym *find_registrar(struct object *object)
{
    for (size_t i = 0; i < object->section_count; i++)
        if (object->sections[i].sh_type == SHT_SYMTAB && object->sections[i].sh_link < object->section_count)
            object->symbol_table = &object->sections[i];
    const Elf64_Sym *symbol;
    for (size_t i = 0; object->symbol_table && (symbol = symbol_at(object, i)); i++) {
        uint64_t names = object->sections[object->symbol_table->sh_link].sh_offset;
        const char *name = bytes_at(object, names + symbol->st_name, sizeof REGISTRAR);
        if (name && memcmp(name, REGISTRAR, sizeof REGISTRAR) == 0)
            return symbol;
    }
    return nullptr;
}

/* Pads the zeroed sections that the registrar refers to. Returns whether there are any. */
static bool pad_sections(struct object *object, const Elf64_Sym *registrar, const Elf64_Shdr *references)
{
    uint64_t page = (uint64_t)getpagesize();
    bool padded = false;
    const Elf64_Rela *reference;
    for (size_t i = 0; (reference = entry_of(object, references, i, sizeof *reference)); i++) {
        const Elf64_Sym *target = symbol_at(object, ELF64_R_SYM(reference->r_info));
        if (reference->r_offset - registrar->st_value >= registrar->st_size || !target ||
            target->st_shndx >= object->section_count ||
            object->sections[target->st_shndx].sh_type != SHT_NOBITS)
            continue;
        Elf64_Shdr *section = &object->sections[target->st_shndx];
        section->sh_addralign = MAX(section->sh_addralign, page);
        section->sh_size = (section->sh_size + page - 1) / page * page;
        padded = true;
    }
    return padded;
}

bool stand_ins_give_pages(const char *path, GError **error)
{
    g_autofree char *bytes = nullptr;
    size_t size;
    if (!g_file_get_contents(path, &bytes, &size, error))
        return false;
    struct object object = {.bytes = bytes, .size = size};
    const Elf64_Ehdr *header = bytes_at(&object, 0, sizeof *header);
    if (header &&
        (object.sections = bytes_at(&object, header->e_shoff, header->e_shnum * sizeof(Elf64_Shdr))))
        object.section_count = header->e_shnum;

    const Elf64_Sym *registrar = find_registrar(&object);
    bool padded = false;
    for (size_t i = 0; registrar && i < object.section_count; i++)
        if (object.sections[i].sh_type == SHT_RELA && object.sections[i].sh_info == registrar->st_shndx)
            padded |= pad_sections(&object, registrar, &object.sections[i]);
    return !padded ||
           g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, error);
}
