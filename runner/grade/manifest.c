#include "grade/manifest.h"

#include <yaml.h>

static const char *scalar(const yaml_node_t *node)
{
    if (!node || node->type != YAML_SCALAR_NODE)
        return "";
    const char *text = (const char *)node->data.scalar.value;
    bool is_null =
        node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE && (!strcmp(text, "~") || !strcmp(text, "null"));
    return is_null || !g_utf8_validate(text, -1, nullptr) ? "" : text;
}

static yaml_node_t *member(yaml_document_t *document, const yaml_node_t *mapping, const char *key)
{
    if (!mapping || mapping->type != YAML_MAPPING_NODE)
        return nullptr;
    for (yaml_node_pair_t *pair = mapping->data.mapping.pairs.start; pair < mapping->data.mapping.pairs.top;
         pair++) {
        const char *name = scalar(yaml_document_get_node(document, pair->key));
        if (!strcmp(name + (name[0] == ':'), key)) /* Ruby writes a symbol with a colon */
            return yaml_document_get_node(document, pair->value);
    }
    return nullptr;
}

static json_t *submitters(yaml_document_t *document, const yaml_node_t *record)
{
    json_t *people = json_array();
    const yaml_node_t *list = member(document, record, "submitters");
    if (!list || list->type != YAML_SEQUENCE_NODE)
        return people;
    for (yaml_node_item_t *item = list->data.sequence.items.start; item < list->data.sequence.items.top;
         item++) {
        const yaml_node_t *person = yaml_document_get_node(document, *item);
        json_array_append_new(people,
                              json_pack("{ss ss ss}", "name", scalar(member(document, person, "name")), "sid",
                                        scalar(member(document, person, "sid")), "email",
                                        scalar(member(document, person, "email"))));
    }
    return people;
}

static json_t *folders(yaml_document_t *document)
{
    json_t *found = json_object();
    const yaml_node_t *root = yaml_document_get_root_node(document);
    if (!root || root->type != YAML_MAPPING_NODE)
        return found;
    for (yaml_node_pair_t *pair = root->data.mapping.pairs.start; pair < root->data.mapping.pairs.top; pair++)
        json_object_set_new(found, scalar(yaml_document_get_node(document, pair->key)),
                            submitters(document, yaml_document_get_node(document, pair->value)));
    return found;
}

json_t *manifest_read(GBytes *text, GError **error)
{
    size_t size;
    const unsigned char *bytes = g_bytes_get_data(text, &size);
    yaml_parser_t parser;
    yaml_document_t document;
    json_t *found = nullptr;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, size ? bytes : (const unsigned char *)"", size);
    if (yaml_parser_load(&parser, &document)) {
        found = folders(&document);
        yaml_document_delete(&document);
    } else {
        fail(error, STATUS_USAGE, "submission_metadata.yml:%zu: %s", parser.problem_mark.line + 1,
             parser.problem ? parser.problem : "too large to read");
    }
    yaml_parser_delete(&parser);
    return found;
}
