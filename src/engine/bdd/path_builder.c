#include "engine/bdd/path_builder.h"

static void move_to_end(PathBuilder *path) {
    path->here = walk_state(&path->walk, walk_length(&path->walk));
}

void path_start(PathBuilder *path) {
    if (path->started)
        return;
    path->started = true;
    path->walk = walk_start(path->space, path->pool, path->here);
    move_to_end(path);
}

bool path_step(PathBuilder *path, Lit guard, Bdd to) {
    path_start(path);
    bool stepped = walk_step(&path->walk, guard, to);
    move_to_end(path);
    return stepped;
}

bool path_extend(PathBuilder *path, Lit guard, Bdd within, Bdd to) {
    g_autoptr(GArray) layers = ARRAY_OF(Bdd);
    if (shortest_paths_find_any(path->space, relation_of(path->space, guard), path->here, within,
                                to, layers) != OUTCOME_FOUND)
        return false;
    path->here = AT(layers, Bdd, 0);
    for (uint32_t i = 1; i < layers->len; i++)
        path_step(path, guard, AT(layers, Bdd, i));
    return true;
}

void path_append(PathBuilder *path, const PathBuilder *rest) {
    g_assert(rest->started);
    path_start(path);
    g_assert(path->here == walk_state(&rest->walk, 0) || space_stopped(path->space));
    walk_append(&path->walk, &rest->walk);
    move_to_end(path);
}
