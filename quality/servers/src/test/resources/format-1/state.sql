


SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;


CREATE SCHEMA latchkey;



CREATE FUNCTION latchkey.instr(text, text) RETURNS integer
    LANGUAGE sql IMMUTABLE
    AS $_$SELECT strpos($1, $2)$_$;


SET default_tablespace = '';

SET default_table_access_method = heap;


CREATE TABLE latchkey.entry (
    name text NOT NULL,
    kind text NOT NULL,
    source text NOT NULL,
    pass bigint NOT NULL,
    version text NOT NULL,
    notes text NOT NULL
);



CREATE TABLE latchkey.format (
    version integer NOT NULL
);



CREATE TABLE latchkey.guarded (
    site text NOT NULL
);



CREATE TABLE latchkey.lease (
    kind text NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    process text,
    rests_until timestamp with time zone DEFAULT now() NOT NULL
);



CREATE TABLE latchkey.link (
    id bigint NOT NULL,
    url text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    site text NOT NULL COLLATE pg_catalog."C",
    referrer text,
    redirects text NOT NULL,
    depth integer NOT NULL,
    due bigint DEFAULT 0 NOT NULL,
    taken bigint DEFAULT 0 NOT NULL,
    again integer DEFAULT 0 NOT NULL,
    "interval" bigint DEFAULT 0 NOT NULL,
    visited bigint DEFAULT 0 NOT NULL,
    outcome text,
    topic text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    visits text DEFAULT ''::text NOT NULL,
    version text,
    content_checksum text,
    access_checksum text,
    read bigint
);



ALTER TABLE latchkey.link ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME latchkey.link_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);



CREATE TABLE latchkey.member (
    grouped text NOT NULL,
    url text NOT NULL,
    place integer NOT NULL
);



CREATE TABLE latchkey.owner (
    index_id text NOT NULL,
    recipe text NOT NULL,
    in_pass integer NOT NULL
);



CREATE TABLE latchkey.process (
    id text NOT NULL,
    settings text NOT NULL,
    expiry timestamp with time zone NOT NULL
);



CREATE TABLE latchkey.source (
    name text NOT NULL,
    pass bigint NOT NULL,
    in_full_pass integer NOT NULL,
    checkpoint text,
    last_full_pass bigint
);



CREATE TABLE latchkey.stamp (
    latest bigint NOT NULL
);



INSERT INTO latchkey.entry VALUES ('gs8:partners0:77:latchkey:barred:the connector partners has yet to list the groups of partners', 'GROUP', 'connector partners', 1, 'given', '

casesensitive=true
name=latchkey%3Abarred%3Athe+connector+partners+has+yet+to+list+the+groups+of+partners
namespace=partners
qualified=false');
INSERT INTO latchkey.entry VALUES ('site://example.com/archive/charter', 'DOCUMENT', 'connector archive', 1, 'Z39A1L3rUdkmHdG8aFZQgwgBM0XiKKoYIY2oUzC2Bl4 H3MljFX4ozRguje4dXB76/asH9NY+eaiTjuaoi82j/I', '');
INSERT INTO latchkey.entry VALUES ('last gS7:default0:8:auditors', 'GROUP', 'connector people', 2, 'c0rwznxGp30YE4n9B2duoFhxNfBRoSozc8vaGf3hVuU', '');
INSERT INTO latchkey.entry VALUES ('gs7:Default0:8:auditors', 'GROUP', 'connector people', 2, 'c0rwznxGp30YE4n9B2duoFhxNfBRoSozc8vaGf3hVuU', '

casesensitive=true
name=auditors
namespace=Default
qualified=true');
INSERT INTO latchkey.entry VALUES ('gs7:Default0:73:latchkey:barred:the connector people has yet to list the groups of people', 'GROUP', 'connector people', 2, 'a53/sECVncRmTCTOVz0ZJfHPcBcnLKJfs2TXQXMQvXM', '

casesensitive=true
name=latchkey%3Abarred%3Athe+connector+people+has+yet+to+list+the+groups+of+people
namespace=Default
qualified=false');
INSERT INTO latchkey.entry VALUES ('last gS7:default0:73:latchkey:barred:the connector people has yet to list the groups of people', 'GROUP', 'connector people', 2, 'a53/sECVncRmTCTOVz0ZJfHPcBcnLKJfs2TXQXMQvXM', '');
INSERT INTO latchkey.entry VALUES ('site://example.com/wiki/removed', 'DOCUMENT', 'connector wiki', 1, 'A6xmzAEQ0baErnRZ4dgXqwkpxb6c19X5YuccZrDHUlY oElCnY8AJ9BOsZLZq71MLEnfPozDsMarVmr94ULdW7Q', '');
INSERT INTO latchkey.entry VALUES ('gs7:Default0:5:temps', 'GROUP', 'connector wiki', 1, '34wn6CXmsBAAT6e0X6M4K7MtJM3UnaMs7gMgeHgtL+s', '

casesensitive=true
name=temps
namespace=Default
qualified=true');
INSERT INTO latchkey.entry VALUES ('last gS7:default0:5:temps', 'GROUP', 'connector wiki', 1, '34wn6CXmsBAAT6e0X6M4K7MtJM3UnaMs7gMgeHgtL+s', '');
INSERT INTO latchkey.entry VALUES ('site://example.com/wiki/draft', 'DOCUMENT', 'connector wiki', 1, 'LDy79P996eK7HG2tmyaWvsZhwkKRYwnc18xFhgsiz14 z+BJbIBOaw+yWJ28aGqyHRbImPUGThhHyBZv/SgK60o', '');
INSERT INTO latchkey.entry VALUES ('last gS7:default0:7:editors', 'GROUP', 'connector wiki', 1, 'Ntv6sdIg6k77ENr8oesemCFShJb5YI54DlPFzkXO8XA', '');
INSERT INTO latchkey.entry VALUES ('gs7:Default0:7:editors', 'GROUP', 'connector wiki', 1, 'Ntv6sdIg6k77ENr8oesemCFShJb5YI54DlPFzkXO8XA', '

casesensitive=true
name=editors
namespace=Default
qualified=true');
INSERT INTO latchkey.entry VALUES ('site://example.com/wiki/partners', 'DOCUMENT', 'connector wiki', 1, 'L68J2ryEtqA3unjWjHN/VkE1R4ke/AnpQuIvltYeR+o x8TJJ31nRnOCTZPt9dI6Zw/OpAier1MWj5ilBNm02ds', '');
INSERT INTO latchkey.entry VALUES ('site://example.com/wiki/home', 'DOCUMENT', 'connector wiki', 1, 'YFg4fKZXicqICAm7ZReN1RPHhnxKfK5sx2/1oQnOifM Pb6Fj6SKdHobkIFvFtwL2Eg9W0O1Xb0TgmPZSEW56CI', '');
INSERT INTO latchkey.entry VALUES ('gS7:default0:7:readers', 'GROUP', 'connector wiki', 1, 'lLVRXcOMYO0BUN2D6aUu8jO4SeFcdHGAMLUnmKISqgk', '

casesensitive=false
name=Readers
namespace=Default
qualified=true');
INSERT INTO latchkey.entry VALUES ('site://example.com/wiki/', 'ACL', 'connector wiki', 1, 'given', '');
INSERT INTO latchkey.entry VALUES ('site://example.com/crm/account', 'DOCUMENT', 'feed crm', 1, 'ENZQ0CpJ+KReaEmdJqnvAEAIjdI9IU9vz0LH89ylpIg WApwFjcvRsfPmos/xlPVaJarjEyBOqOuPsKMvgOyb9Y', '');
INSERT INTO latchkey.entry VALUES ('site://example.com/crm/', 'ACL', 'feed crm', 1, 'given', '');
INSERT INTO latchkey.entry VALUES ('site://example.com/crm/contract', 'ACL', 'feed crm', 1, 'given', '');
INSERT INTO latchkey.entry VALUES ('site://example.com/crm/lead', 'DOCUMENT', 'feed crm', 1, 'MRicX0qVmJ4JI7aDxy7qUoB9vRDkVf1B0SqZ3oiQpq4 H3MljFX4ozRguje4dXB76/asH9NY+eaiTjuaoi82j/I', '');
INSERT INTO latchkey.entry VALUES ('site://example.com/crm/contract', 'DOCUMENT', 'feed crm', 1, '6r/0TCGqN30clYrdW7aAYrANEXjseMYbfEwOml4jQXk bTgMqV3dCHu47C5IqHzqxiXkn+y411v6iNS73gDcVfU', '');
INSERT INTO latchkey.entry VALUES ('site://example.com/crm/prices', 'DOCUMENT', 'feed crm', 1, 'gNUzKMzZ3dqt3H8m7aXFqVxSD/an/9VvKBHAE/6IQcw H3MljFX4ozRguje4dXB76/asH9NY+eaiTjuaoi82j/I', '

note=two%0Alines%2C+caf%C3%A9
region=north');
INSERT INTO latchkey.entry VALUES ('site://example.com/catalog/ordered', 'CRAWLED', 'feed catalog', 0, 'given', 's
https://shop.example.com/1
shelf=top');
INSERT INTO latchkey.entry VALUES ('site://example.com/www/withheld', 'CRAWLED', 'feed catalog', 0, 'given', 'w
');
INSERT INTO latchkey.entry VALUES ('site://example.com/catalog/ordered', 'ACL', 'feed catalog', 0, 'given', '');
INSERT INTO latchkey.entry VALUES ('gs7:Default0:5:sales', 'GROUP', 'group-feed teams', 1, 'given', '

casesensitive=true
name=sales
namespace=Default
qualified=true');
INSERT INTO latchkey.entry VALUES ('checkpoint of connector wiki', 'MEMO', 'connector wiki', 1, 'at revision 7', '');
INSERT INTO latchkey.entry VALUES ('checkpoint of connector archive', 'MEMO', 'connector archive', 1, 'at box 2', '');
INSERT INTO latchkey.entry VALUES ('failures in connector archive of site://example.com/archive/torn', 'MEMO', 'connector archive', 1, '2', '');
INSERT INTO latchkey.entry VALUES ('checkpoint of connector people', 'MEMO', 'connector people', 2, 'at change 3', '');
INSERT INTO latchkey.entry VALUES ('pause of connector throttled', 'MEMO', 'connector throttled', 2, '2026-03-02T00:00:02.799639990Z', '');



INSERT INTO latchkey.format VALUES (1);






INSERT INTO latchkey.lease VALUES ('CRAWLER', '70c539df-292e-4f84-83d6-9b9214ffe6f1', NULL, '2027-01-01 01:54:29.42118+00');
INSERT INTO latchkey.lease VALUES ('SOURCE', 'feed crm', NULL, '2027-01-01 01:54:29.791286+00');
INSERT INTO latchkey.lease VALUES ('SOURCE', 'feed catalog', NULL, '2027-01-01 01:54:29.855415+00');
INSERT INTO latchkey.lease VALUES ('SOURCE', 'group-feed teams', NULL, '2027-01-01 01:54:29.900828+00');
INSERT INTO latchkey.lease VALUES ('SOURCE', 'connector archive', NULL, '2027-01-01 02:09:30.086583+00');
INSERT INTO latchkey.lease VALUES ('SOURCE', 'connector partners', NULL, '2027-01-01 01:54:30.588863+00');
INSERT INTO latchkey.lease VALUES ('SOURCE', 'connector people', NULL, '2027-01-01 02:09:30.095788+00');
INSERT INTO latchkey.lease VALUES ('SOURCE', 'connector throttled', NULL, '2027-01-01 13:54:30.101131+00');
INSERT INTO latchkey.lease VALUES ('SOURCE', 'connector wiki', NULL, '2027-01-01 02:09:30.103319+00');
INSERT INTO latchkey.lease VALUES ('SITE', 'example.com', NULL, '2027-01-01 01:54:31.21388+00');
INSERT INTO latchkey.lease VALUES ('CRAWLER', '77d026d5-3fde-4942-87b4-8442fb166d37', NULL, '2027-01-01 01:54:31.215097+00');



INSERT INTO latchkey.link OVERRIDING SYSTEM VALUE VALUES (4, 'site://example.com/www/withheld', 'PAGE', 'example.com', 'site://example.com/www/', '', 1, 9223372036854775807, 0, 0, 129600000, 1772366402820, 'EXCLUDED', 'it was deleted by the feed catalog', '1772366402820	EXCLUDED	it was deleted by the feed catalog
1772366400814	INDEXED	', NULL, NULL, NULL, 0);
INSERT INTO latchkey.link OVERRIDING SYSTEM VALUE VALUES (2, 'site://example.com/www/old', 'PAGE', 'example.com', 'site://example.com/www/', '', 1, 1772496002825, 0, 0, 129600000, 1772366402825, 'UNCHANGED', '', '1772366402825	UNCHANGED	
1772366400814	INDEXED	', NULL, 'm1ypBVV16dwgHlWiZaVfZZrquAUj1+OiQ98tW5tBjaw', '8YEt1mHhP9iUgSbwOrLF9SuTlGeS/sdzQ+/J91YtnyE', 1772366402822);
INSERT INTO latchkey.link OVERRIDING SYSTEM VALUE VALUES (3, 'site://example.com/www/given', 'PAGE', 'example.com', 'site://example.com/www/', '', 1, 1772496002825, 0, 0, 129600000, 1772366402825, 'UNCHANGED', '', '1772366402825	UNCHANGED	
1772366400813	INDEXED	', NULL, 'sNNhI4iO4++dB8Dmn/2LHvM5YdwzyydneZgwltmetlc', '8YEt1mHhP9iUgSbwOrLF9SuTlGeS/sdzQ+/J91YtnyE', 1772366402824);
INSERT INTO latchkey.link OVERRIDING SYSTEM VALUE VALUES (1, 'site://example.com/www/', 'PAGE', 'example.com', NULL, '', 0, 1772496002826, 0, 0, 129600000, 1772366402826, 'UNCHANGED', '', '1772366402826	UNCHANGED	
1772366400792	INDEXED	', NULL, 'fTpCw2iO4N8dHYcC0x/jZKCY9Wt5Bsof6jEtdxXgSwM', '8YEt1mHhP9iUgSbwOrLF9SuTlGeS/sdzQ+/J91YtnyE', 1772366402826);
INSERT INTO latchkey.link OVERRIDING SYSTEM VALUE VALUES (7, 'site://example.com/www/lost', 'PAGE', 'example.com', 'site://example.com/www/', '', 1, 1772368202827, 0, 0, 0, 1772366402827, 'FAILED', 'there is no such page', '1772366402827	FAILED	there is no such page
1772366400817	FAILED	there is no such page', NULL, NULL, NULL, 0);
INSERT INTO latchkey.link OVERRIDING SYSTEM VALUE VALUES (12, 'site://example.com/catalog/ordered', 'PAGE', 'example.com', 'source://feed/catalog', '', 1, 1772452802827, 0, 0, 86400000, 1772366402827, 'INDEXED', '', '1772366402827	INDEXED	', NULL, 'h+CmFUvwoRzi73FNtRuaiIhSaiY6g43BDl+bB4J/9Qs', 'secure:Gx9c4+HUXNio2XuJe8LZ4v+YYmbQKocUOUNmBHPthyU', 1772366402824);
INSERT INTO latchkey.link OVERRIDING SYSTEM VALUE VALUES (5, 'site://example.com/www/removed', 'PAGE', 'example.com', 'site://example.com/www/', '', 1, 1772496002828, 0, 0, 129600000, 1772366402828, 'UNCHANGED', '', '1772366402828	UNCHANGED	
1772366400814	INDEXED	', NULL, 'I2yXCmdlDhih7j02w/6VSMF6w+zjy+HKmyPQhy3qKPM', 'epnqABj+ERQepMeSLY2c63QpBiHuvX37ST9W2FUMhoo', 1772366402828);
INSERT INTO latchkey.link OVERRIDING SYSTEM VALUE VALUES (8, 'site://example.com/members/plain', 'PAGE', 'example.com', 'site://example.com/www/', '', 1, 1772496002829, 0, 0, 129600000, 1772366402829, 'UNCHANGED', '', '1772366402829	UNCHANGED	
1772366400819	INDEXED	', NULL, 'LGAR4r20FigKeymYXjjNIewoS3br8VBzEmtUFAKzuA4', 'secure:Gx9c4+HUXNio2XuJe8LZ4v+YYmbQKocUOUNmBHPthyU', 1772366402828);
INSERT INTO latchkey.link OVERRIDING SYSTEM VALUE VALUES (9, 'site://example.com/members/minutes', 'PAGE', 'example.com', 'site://example.com/www/', '', 1, 1772496002829, 0, 0, 129600000, 1772366402829, 'UNCHANGED', '', '1772366402829	UNCHANGED	
1772366400821	INDEXED	', NULL, 'aYKY3Z1LfgVjgAR8dxvy+chbHF6a+fhfURePRoR7EjU', 'secure:OLKwvqKgMuND5j1uLGoiDmCloGSi3+MEvR66wviSPSM', 1772366402829);
INSERT INTO latchkey.link OVERRIDING SYSTEM VALUE VALUES (10, 'site://example.com/press/release', 'PAGE', 'example.com', 'site://example.com/www/', '', 1, 1772496002829, 0, 0, 129600000, 1772366402829, 'UNCHANGED', '', '1772366402829	UNCHANGED	
1772366400824	INDEXED	', NULL, 'TKKU7zSuJY9eCWv8GQg38o/lRNr4Q6hNK2O2yVw0Mso', 'public:8YEt1mHhP9iUgSbwOrLF9SuTlGeS/sdzQ+/J91YtnyE', 1772366402829);
INSERT INTO latchkey.link OVERRIDING SYSTEM VALUE VALUES (6, 'site://example.com/www/tagged', 'PAGE', 'example.com', 'site://example.com/www/', '', 1, 1772496002830, 0, 0, 129600000, 1772366402830, 'UNCHANGED', '', '1772366402830	UNCHANGED	
1772366400826	INDEXED	', NULL, 'pd0SE/V6ZGqpTz9u3yy2f/EcnoMWu9MKhg1sPbGHrQo', '8YEt1mHhP9iUgSbwOrLF9SuTlGeS/sdzQ+/J91YtnyE', 1772366402830);
INSERT INTO latchkey.link OVERRIDING SYSTEM VALUE VALUES (11, 'site://example.com/share/hr/pay', 'PAGE', 'example.com', 'site://example.com/www/', '', 1, 1772496002833, 0, 0, 129600000, 1772366402833, 'UNCHANGED', '', '1772366402833	UNCHANGED	
1772366400828	INDEXED	', NULL, '1IizZpuCrPsPaS7PigVW+VfPjZlWdhx5DiE75pehRSs', '1cPaIYIM65yheY/kzjL5nMdtniI+WPraNpk19siN65A', 1772366402832);






INSERT INTO latchkey.owner VALUES ('01a7176a-1ecc-4df5-8ebd-1b495b76cb2b', '[2621440, 10, 8192, latchkey, [], [{}, , true]]', 0);






INSERT INTO latchkey.source VALUES ('feed crm', 1, 0, NULL, 1772366402490);
INSERT INTO latchkey.source VALUES ('feed catalog', 0, 0, NULL, NULL);
INSERT INTO latchkey.source VALUES ('group-feed teams', 1, 0, NULL, 1772366402599);
INSERT INTO latchkey.source VALUES ('connector archive', 1, 0, 'box 1', 1772366400411);
INSERT INTO latchkey.source VALUES ('connector partners', 3, 1, NULL, NULL);
INSERT INTO latchkey.source VALUES ('connector people', 2, 0, 'change 3', 1772366400532);
INSERT INTO latchkey.source VALUES ('connector throttled', 2, 1, NULL, NULL);
INSERT INTO latchkey.source VALUES ('connector wiki', 1, 0, 'revision 7', 1772366400711);



INSERT INTO latchkey.stamp VALUES (1798768471191950);



SELECT pg_catalog.setval('latchkey.link_id_seq', 13, true);



ALTER TABLE ONLY latchkey.guarded
    ADD CONSTRAINT guarded_pkey PRIMARY KEY (site);



ALTER TABLE ONLY latchkey.lease
    ADD CONSTRAINT lease_pkey PRIMARY KEY (kind, name);



ALTER TABLE ONLY latchkey.link
    ADD CONSTRAINT link_pkey PRIMARY KEY (id);



ALTER TABLE ONLY latchkey.member
    ADD CONSTRAINT member_pkey PRIMARY KEY (grouped, url);



ALTER TABLE ONLY latchkey.process
    ADD CONSTRAINT process_pkey PRIMARY KEY (id);



ALTER TABLE ONLY latchkey.source
    ADD CONSTRAINT source_pkey PRIMARY KEY (name);



CREATE UNIQUE INDEX entries ON latchkey.entry USING btree (sha256((replace(name, chr(92), (chr(92) || chr(92))))::bytea), kind);



CREATE INDEX entry_names ON latchkey.entry USING hash (name);



CREATE INDEX link_urls ON latchkey.link USING hash (url);



CREATE UNIQUE INDEX links ON latchkey.link USING btree (sha256((replace(url, chr(92), (chr(92) || chr(92))))::bytea), kind);



CREATE INDEX lost ON latchkey.entry USING btree (kind) WHERE (version = 'lost'::text);



CREATE INDEX passes ON latchkey.entry USING btree (source, pass);



CREATE UNIQUE INDEX places ON latchkey.member USING btree (grouped, place);



CREATE INDEX queue ON latchkey.link USING btree (site, due, id) WHERE (taken = 0);



CREATE INDEX sites ON latchkey.link USING btree (site, id);



CREATE INDEX taken ON latchkey.link USING btree (site) WHERE (abs(taken) > 0);



ALTER TABLE ONLY latchkey.lease
    ADD CONSTRAINT lease_process_fkey FOREIGN KEY (process) REFERENCES latchkey.process(id) ON DELETE CASCADE;




