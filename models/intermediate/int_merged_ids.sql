with merges as (
    select
        removed_id,
        arg_max(merged_into, (removed_on, merged_into)) as merged_into
    from {{ source('raw', 'openalex_removals') }}
    where merged_into is not null
    group by removed_id
),

-- A survivor may be merged in its turn. The bound on hops ends any loop in the lists.
trails as (
    with recursive steps as (
        select
            removed_id,
            merged_into,
            1 as hops
        from merges
        union all
        select
            steps.removed_id,
            merges.merged_into,
            steps.hops + 1 as hops
        from steps
        inner join merges on steps.merged_into = merges.removed_id
        where steps.hops < 10
    )

    select * from steps
)

select
    removed_id,
    arg_max(merged_into, hops) as surviving_id
from trails
group by removed_id
